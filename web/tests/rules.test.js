import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inWeb, library, spot, visit } from "./page.js";

/** Where a drag starts, turns and ends for a kind of clue: by its name, or else by its gesture. */
const STROKES = {
  area: ["r1c1", "r1c4"],
  line: ["r1c1", "r1c3"],
  list: ["r1c1", "r1c4"],
  pair: ["r1c1", "r1c2"],
  side: ["r1c1", "r1c2"],
  diagonal: ["r1c3", "r2c2"],
  region: ["r1c1", "r1c9"],
};

/** Picks a tool or a switch and fills in its fields, in one call, as there are so many. */
function take({ name, fields }) {
  document.querySelector(`main input[value="${name}"]`).click();
  for (const field of fields.filter(({ optional }) => !optional)) {
    const input = document.querySelector(`#fields [name="${field.name}"]`);
    input.value = field.example;
    input.dispatchEvent(new Event("input"));
  }
}

/** Counts the clues or switches of a kind that an undo takes away. */
function undo(name) {
  const count = () =>
    document.querySelectorAll(`[data-kind="${name}"], #switches [value="${name}"]:checked`).length;
  const before = count();
  document.getElementById("undo").click();
  return before - count();
}

test("the library's list has every table in the manual", () => {
  const manual = readFileSync(inWeb("../docs/variants.md"), "utf8");
  const listed = [...manual.matchAll(/`\[\[([a-z-]+)\]\]`/g)].map(([, name]) => name);
  const names = library.kinds().map(({ name }) => name);
  assert(listed.length > 50);
  assert.deepEqual(
    listed.filter((name) => !names.includes(name)),
    [],
  );
});

test("every rule in the library's list can be drawn", () => {
  // Two equal givens in a row end each search at once. The dot is for the clues that hold others.
  const clashing = library.edit(library.blank(9).state, { do: "give", cells: [72, 73], digit: 1 });
  const dot = { do: "add", kind: "white-dot", cells: [79, 80], values: {} };
  const start = library.edit(clashing.state, dot).state;
  return visit(`?set#${start}`, async (page) => {
    const failed = [];
    for (const kind of library.kinds()) {
      const { name, gesture } = kind;
      await page.evaluate(take, kind);
      const stroke = STROKES[name] ?? STROKES[gesture];
      if (stroke) {
        const [from, to] = await Promise.all(stroke.map((cell) => spot(page, cell)));
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to);
        await page.mouse.up();
      } else if (gesture === "clues") {
        await page.check("#fields input");
        await page.getByText("Group them").click();
      }
      if ((await page.evaluate(undo, name)) < 1) failed.push(name);
    }
    assert.deepEqual(failed, []);
    await page.waitForURL(({ hash }) => hash === `#${start}`);
  });
});
