import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ANSWER,
  addressed,
  BLANK,
  CLASSIC,
  clues,
  drag,
  keys,
  layer,
  library,
  PHONE,
  shows,
  spot,
  stateOf,
  tap,
  tool,
  visit,
} from "./page.js";

const EMPTY = `?set#${BLANK}`;
const ROW = "r2c9 r2c8 r2c7 r2c6 r2c5 r2c4 r2c3 r2c2 r2c1";

test("a mouse draws cages, lines, dots and outside clues, each undone in one step", () =>
  visit(EMPTY, async (page) => {
    await tool(page, "cage");
    await drag(page, "r1c1 r1c3");
    await keys(page, "1 2");
    await tool(page, "thermo");
    await drag(page, "r4c1 r5c2 r5c4 r5c3");
    await tool(page, "white-dot");
    await tap(page, "r8c1", 0.45, 0);
    await tool(page, "sandwich");
    await tap(page, "r2c9", 1, 0);
    await keys(page, "7");
    await tool(page, "little-killer");
    await tap(page, "r9c8", -0.75, 0.75);
    await keys(page, "9");
    const drawn = [
      "cage r1c1 r1c2 r1c3 sum=12",
      "thermo r4c1 r5c2 r5c3",
      "white-dot r8c1 r8c2",
      `sandwich ${ROW} sum=7`,
      "little-killer r9c8 r8c9 sum=9",
    ];
    while (drawn.length > 0) {
      assert.deepEqual(await clues(page), drawn);
      await page.click("#undo");
      drawn.pop();
    }
    assert.equal((await addressed(page)).state, BLANK);
  }));

test("a clue can be changed and removed, and a bad value loses nothing", () =>
  visit(EMPTY, async (page) => {
    await tool(page, "cage");
    await drag(page, "r1c1 r1c2");
    await keys(page, "9 Enter");
    await tap(page, "r1c2");
    await keys(page, "1 1");
    await page.click("#clue-reshape");
    await tap(page, "r2c2");
    assert.deepEqual(await clues(page), ["cage r1c1 r1c2 r2c2 sum=11"]);
    await page.getByLabel("Sum", { exact: true }).fill("lots");
    await page.waitForSelector("#tool-text.bad");
    assert.deepEqual(await clues(page), ["cage r1c1 r1c2 r2c2 sum=11"]);
    await page.click("#clue-remove");
    assert.deepEqual(await clues(page), []);
  }));

test("a tap goes to the clue that a setter means", () =>
  visit(EMPTY, async (page) => {
    const taps = async (names) => {
      for (const name of names.split(" ")) await tap(page, name);
    };
    // A sum ends a cage, and a tap on that cage takes it up again.
    await tool(page, "cage");
    await taps("r1c1 r1c2");
    await keys(page, "9");
    await taps("r1c4 r1c5");
    await keys(page, "7");
    await taps("r1c5");
    await keys(page, "8");
    await tool(page, "quad");
    await tap(page, "r2c2", 0.45, 0.45);
    await keys(page, "1 2");
    // The first two miss the edge.
    await tool(page, "white-dot");
    await taps("r5c1 r7c4");
    await tap(page, "r7c7", 0.45, 0);
    // A tenth cell starts the next region.
    await tool(page, "region");
    await taps(`${ROW} r3c1`);
    assert.deepEqual(await clues(page), [
      `region ${ROW.split(" ").reverse().join(" ")}`,
      "cage r1c1 r1c2 sum=9",
      "cage r1c4 r1c5 sum=8",
      "quad r2c2 r2c3 r3c2 r3c3 digits=1 2",
      "white-dot r7c7 r7c8",
    ]);
  }));

test("a rule with no cells is changed in place, and a refused one removes no other", () =>
  visit(EMPTY, async (page) => {
    const digits = page.getByLabel("Digits", { exact: true });
    await tool(page, "connected");
    await digits.fill("1 2");
    await page.click("#clues .clue");
    await digits.fill("1 3");
    assert.deepEqual(await clues(page), ["connected digits=1 3"]);
    await page.click("#clue-done");
    await digits.fill("lots");
    await page.click("#clue-remove");
    assert.deepEqual(await clues(page), ["connected digits=1 3"]);
  }));

test("the keyboard alone picks tools, draws, and switches rules on", () =>
  visit(EMPTY, async (page) => {
    const take = async (name) => {
      await keys(page, "/");
      await page.keyboard.type(`${name}\n`);
    };
    await take("cage");
    await keys(page, "Shift+ArrowRight Shift+ArrowDown 1 5 Enter");
    await take("arrow");
    await keys(page, "ArrowDown Space ArrowDown ArrowRight Space ArrowRight Space Enter");
    await take("anti knight");
    await keys(page, "Escape ArrowDown 6");
    const expected = ["anti-knight", "arrow r3c2 r4c3 r4c4", "cage r1c1 r1c2 r2c2 sum=15"];
    assert.deepEqual((await clues(page)).sort(), expected);
    assert.equal((await addressed(page)).givens[4 * 9 + 3], 6);
    const label = await page.getAttribute(
      `#${await page.getAttribute("#board", "aria-activedescendant")}`,
      "aria-label",
    );
    assert.equal(label, "r5c4, given 6");
  }));

test("a finger draws a cage and gives its sum on the keypad, with the verdict in view", () =>
  visit(
    EMPTY,
    async (page) => {
      await page.tap('#tools input[value="cage"]');
      const screen = await page.context().newCDPSession(page);
      const touch = (type, ...points) =>
        screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(([x, y]) => ({ x, y })),
        });
      // The browser takes this finger for a pinch, so it is no tap.
      await touch("touchStart", await spot(page, "r1c1"));
      await touch("touchCancel");
      await touch("touchStart", await spot(page, "r5c5"));
      for (const name of ["r6c5", "r7c5", "r7c6"]) await touch("touchMove", await spot(page, name));
      await touch("touchEnd");
      for (const name of "20") await page.getByRole("button", { name, exact: true }).tap();
      assert.deepEqual(await clues(page), ["cage r5c5 r6c5 r7c5 r7c6 sum=20"]);
      await page.evaluate("scrollTo(0, document.body.scrollHeight)");
      assert.equal((await page.locator("#verdict").boundingBox()).y, 0);
    },
    PHONE,
  ));

test("several solutions come with the true candidates, and none with the clues that clash", () =>
  visit(EMPTY, async (page) => {
    await tool(page, "cage");
    await drag(page, "r9c8 r9c9");
    await keys(page, "9");
    await drag(page, "r1c1 r1c2");
    await keys(page, "4");
    await shows(page, '#verdict[data-running="false"]', /Several solutions.*can still vary/s);
    const proved = await layer(page, ".proved");
    const of = (cell) => proved.flatMap((it) => (it.startsWith(cell) ? it.at(-1) : [])).join("");
    assert.deepEqual(["r1c1", "r1c9", "r9c9", "r5c5"].map(of), [
      "13",
      "2456789",
      "12345678",
      "123456789",
    ]);

    await drag(page, "r1c5 r1c6");
    await keys(page, "3");
    await page.waitForSelector(".lit.clash .cage", { state: "attached" });
    assert.equal(await page.textContent("#verdict-name"), "No solution");
    assert.deepEqual(await page.locator(".lit.clash text").allTextContents(), ["4", "3"]);
    assert.deepEqual(await page.locator(".remark").allTextContents(), ["", "clashes", "clashes"]);
  }));

test("one solution comes with its rating and the clues that are redundant", () =>
  visit(`?set#${stateOf(CLASSIC)}`, async (page) => {
    await tool(page, "cage");
    await drag(page, "r1c3 r1c4");
    await keys(page, "1 0");
    await shows(page, '#verdict[data-running="false"]', /One solution.*rated \d.*amber/s);
    assert.deepEqual(await page.locator(".remark").allTextContents(), ["redundant"]);
    const answer = [...ANSWER].filter((_, cell) => CLASSIC[cell] === "0");
    assert.deepEqual(
      (await layer(page, ".forced")).map((it) => it.at(-1)),
      answer,
    );
  }));

test("time is not blamed for a check that goes on, nor for strategies that are stuck", () =>
  visit(`#${stateOf(CLASSIC)}`, async (page) => {
    // Real puzzles take minutes to show these, so the test answers for the worker.
    await page.evaluate(() => {
      Worker.prototype.postMessage = function ({ name }) {
        if (name === "analyse") window.answer = (data) => this.onmessage({ data });
      };
    });
    const answer = (data) => page.evaluate((it) => window.answer(it), data);
    const lines = () => page.locator("#verdict-text p").allTextContents();
    const sifted = { is: "redundant", statements: [], undecided: [], svg: "" };
    await page.click("#set");
    await answer({ finding: { is: "verdict", status: "unique", solution: null, doubt: null } });
    await answer({ finding: { ...sifted, undecided: [{ name: "", clue: null, cells: [0] }] } });
    assert.deepEqual(await lines(), ["Finding its rating…", "1 clue still to check."]);
    await answer({ finding: sifted });
    await answer({ result: null });
    assert.deepEqual(await lines(), [
      "No rating: the strategies cannot finish it.",
      "Every clue is needed.",
    ]);
  }));

test("an edit cancels a long search, whose answer never shows", () =>
  visit(`?set#${library.blank(25).state}`, async (page) => {
    await page.waitForSelector('#verdict[data-running="true"]');
    const closed = Promise.any(
      page.workers().map((it) => new Promise((end) => it.on("close", end))),
    );
    await page.evaluate((state) => (location.hash = state), stateOf(`55${CLASSIC.slice(2)}`));
    await shows(page, "#verdict", "No solution");
    await closed;
    assert.equal(await page.textContent("#verdict-name"), "No solution");
  }));
