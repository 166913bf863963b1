import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { drawn, inspect, make, sudoku, visit } from "./pages.js";

const sampler = readFileSync("../../examples/sampler.toml", "utf8");

test("a booklet shows a variant's clues, all inside the picture", () =>
  visit(make("variant.html", ["render"], sampler), {}, async (page) => {
    assert.equal(await drawn(page.locator(".answer")), sudoku(["solve"], sampler).stdout.trim());
    const board = page.locator(".puzzle .board");
    assert.equal(await board.locator(".cage").count(), sampler.match(/\[\[cage]]/g).length);
    const clipped = await board.evaluate((svg) => {
      const [all, view] = [svg.getBBox(), svg.viewBox.baseVal];
      const isWithin = (at, length) =>
        all[at] >= view[at] && all[at] + all[length] <= view[at] + view[length];
      return !isWithin("x", "width") || !isWithin("y", "height");
    });
    assert(!clipped);
    await inspect(page, "variant-booklet");
  }));

test("a replay shows them too, in the dark", () => {
  const replay = make("variant-replay.html", ["watch", "--limit", "2000"], sampler);
  return visit(replay, { colorScheme: "dark" }, async (page) => {
    assert.equal(await page.locator(".board .lines").count(), 2);
    await inspect(page, "variant-replay");
  });
});
