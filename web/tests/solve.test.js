import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ANSWER,
  addressed,
  CLASSIC,
  cellName,
  drag,
  keys,
  layer,
  library,
  ready,
  shows,
  stateOf,
  tap,
  visit,
} from "./page.js";

const PUZZLE = `?solve#${stateOf(CLASSIC)}`;

test("digits and marks go in, a clash shows its cause, and a reload keeps them and undo", () =>
  visit(PUZZLE, async (page) => {
    await tap(page, "r1c3");
    await keys(page, "7");
    assert.deepEqual(await layer(page, ".tint.clash"), ["r1c3", "r1c5"]);
    assert.match(await page.textContent("#progress"), /r1c5/);
    await page.getByRole("button", { name: "4", exact: true }).click();
    assert.deepEqual(await layer(page, ".tint.clash"), []);
    await drag(page, "r2c2 r2c3");
    await keys(page, "Shift+Digit2 p 7");
    const marks = ["r2c2=2", "r2c2=7", "r2c3=2", "r2c3=7"];
    assert.deepEqual(await layer(page, ".noted"), marks);

    await page.reload();
    await ready(page);
    assert.deepEqual(await layer(page, ".noted"), marks);
    await keys(page, "Control+z Control+z Control+z");
    assert.deepEqual(await layer(page, ".own"), ["r1c3=7"]);
    await page.click("#redo");
    assert.deepEqual(await layer(page, ".own"), ["r1c3=4"]);
  }));

test("the keys still reach the grid after a click on a button", () =>
  visit(PUZZLE, async (page) => {
    await tap(page, "r1c3");
    await page.click("#pen");
    await keys(page, "ArrowRight Control+2 ArrowLeft P 4");
    assert.deepEqual(await layer(page, ".noted"), ["r1c3=4", "r1c4=2"]);
    await keys(page, "Control+a Delete");
    assert.deepEqual(await layer(page, ".noted"), []);
  }));

test("a hint gives away one stage at a time, and its digit is right", () =>
  visit(PUZZLE, async (page) => {
    for (const [stage, offer] of ["Which strategy?", "Show the step", "Play it"].entries()) {
      assert.deepEqual(await layer(page, ".digits.placed"), []);
      await page.click("#hint");
      await shows(page, "#hint", offer);
      assert.equal(await page.locator(".stages li").count(), stage + 1);
    }
    const drawn = await layer(page, ".digits.placed");
    const [row, column, digit] = drawn[0].match(/\d/g);
    assert.equal(digit, ANSWER[(row - 1) * 9 + (column - 1)]);
    await page.click("#hint");
    assert.deepEqual(await layer(page, ".own"), drawn);
  }));

test("a hint of several steps draws one at a time", () => {
  let { state } = library.generate({ size: 9, level: "diabolical", variants: [], seed: 3 }, 60);
  while (library.hint(state, 60).steps.length < 3) state = library.hint(state, 60).next;
  const { steps } = library.hint(state, 60);
  const named = (pairs) => pairs.map(([cell, digit]) => `${cellName(cell)}=${digit}`).sort();
  return visit(`#${state}`, async (page) => {
    await keys(page, "h");
    await shows(page, "#hint", "Which strategy?");
    await keys(page, "h");
    for (const { text, removed, placed } of steps) {
      await keys(page, "h");
      assert((await page.textContent("#hint-text")).endsWith(text));
      assert.deepEqual(await layer(page, ".removed"), named(removed));
      assert.deepEqual(await layer(page, ".digits.placed"), named(placed));
    }
    assert.equal(await page.textContent("#hint"), "Play it");
  });
});

test("a hint names a wrong digit that clashes with nothing, and the solution can be shown", () =>
  visit(PUZZLE, async (page) => {
    await tap(page, "r1c3");
    await keys(page, "1 h");
    await shows(page, "#hint-text", "r1c3");
    assert.deepEqual(await layer(page, ".tint.clash"), ["r1c3"]);
    await page.click("#reveal");
    await shows(page, "#progress", "Solved");
    const { givens, entered } = await addressed(page);
    assert.equal(givens.map((given, cell) => given || entered[cell]).join(""), ANSWER);
  }));

test("two keys make one digit on a large grid, and one step to undo", () => {
  const { state, symbols } = library.blank(16);
  return visit(`?solve#${state}`, async (page) => {
    await tap(page, "r1c1");
    // However slow the machine, the two keys come together.
    await page.evaluate("performance.now = () => 0");
    await page.keyboard.type(symbols[11]);
    assert.equal((await addressed(page)).entered[0], 12);
    await keys(page, "Control+z");
    assert.equal((await addressed(page)).state, state);
  });
});

test("a new puzzle has the chosen level, and prints", () =>
  visit(PUZZLE, async (page) => {
    await page.click("#new");
    await page.getByRole("radio", { name: "Hard", exact: true }).check();
    await page.getByRole("button", { name: "Make a puzzle" }).click();
    await page.waitForSelector("#new-dialog", { state: "hidden" });
    await page.click("#set");
    await shows(page, "#verdict", /One solution.*Hard, rated/s);

    await page.addInitScript("window.print = () => { parent.printed = document.body.innerText }");
    await page.click("#print");
    const sheet = page.frameLocator("#paper iframe").locator(".sheet").first();
    assert.equal(await sheet.evaluate((it) => getComputedStyle(it).display), "flex");
    const givens = (await addressed(page)).givens.filter(Boolean).map(String);
    assert.deepEqual(await sheet.locator(".givens text").allTextContents(), givens);
    assert.match(await page.evaluate("window.printed"), /Hard/i);
  }));
