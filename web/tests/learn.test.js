import assert from "node:assert/strict";
import { test } from "node:test";
import { ANSWER, addressed, CLASSIC, library, shows, stateOf, tap, visit } from "./page.js";

/** With its first row filled, both searches are far too short to meet the time limit. */
const EASED = ANSWER.slice(0, 9) + CLASSIC.slice(9);

const counts = (state) =>
  library.replay(state, 10).searches.map(({ tries }) => tries.toLocaleString("en"));

test("outside Learn, undo passes over the givens that were removed there", () =>
  visit(`?solve#${stateOf(EASED)}`, async (page) => {
    await tap(page, "r2c2");
    await page.keyboard.press("7");
    for (const id of ["#learn", "#fewer", "#fewer", "#solve", "#undo"]) await page.click(id);
    assert.equal((await addressed(page)).state, stateOf(EASED));
    for (const id of ["#redo", "#learn", "#redo"]) await page.click(id);
    assert.equal((await addressed(page)).entered[10], 7);
    assert.equal(await page.textContent("#given-count"), "35 givens");
  }));

test("the replay plays, and a removed given changes the tries but not the puzzle", () => {
  const state = stateOf(EASED);
  return visit(`?learn#${state}`, async (page) => {
    const replay = page.frameLocator("#replay .loaded");
    await replay.locator("#end").click();
    assert.deepEqual(await replay.locator(".tries").allTextContents(), counts(state));
    assert.equal(
      await replay.locator("main").evaluate((it) => getComputedStyle(it).display),
      "grid",
    );
    await page.locator("#chart .order-0 circle").nth(10).waitFor();

    const fewer = counts(stateOf(`0${EASED.slice(1)}`));
    assert.notEqual(fewer[0], counts(state)[0]);
    await tap(page, "r1c1");
    await shows(page, "#tries", fewer[0]);
    assert.deepEqual(await page.locator("#tries b").allTextContents(), fewer);
    assert.equal(await page.textContent("#given-count"), "35 givens");
    assert.equal((await addressed(page)).state, state);
    await page.click("#undo");
    await page.click("#more");
    assert.equal(await page.textContent("#given-count"), "37 givens");
  });
});
