import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CLASSIC, drawn, inspect, make, PHONE, sudoku, visit } from "./pages.js";

const TITLE = "Tea & <b>Sudoku</b>";
const relabelled = (shift) => CLASSIC.replace(/\d/g, (digit) => ((+digit + shift) % 9) + 1);
const puzzles = [...Array(13).keys()].map(relabelled).with(2, `1${".".repeat(80)}`);
const render = (name, ...flags) => make(name, ["render", ...flags], puzzles.join("\n"));
const booklet = render("booklet.html", "--title", TITLE);

/** The text of each page of a printout. */
async function print(page, format) {
  const path = `screenshots/booklet-${format}.pdf`;
  await page.pdf({ format, path });
  return execFileSync("pdftotext", [path, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
}

test("each answer is its puzzle's, or says why there is none", () =>
  visit(booklet, {}, async (page) => {
    const verdicts = sudoku(["solve"], puzzles.join("\n")).stdout.split("\n");
    for (const [index, puzzle] of puzzles.entries()) {
      assert.equal(await drawn(page.locator(".puzzle .board").nth(index)), puzzle);
      const answer = page.locator(".answer").nth(index);
      if (index === 2) assert.match(await answer.textContent(), /^This puzzle has several/);
      else assert.equal(await drawn(answer), verdicts[index]);
    }
    assert.equal(await page.title(), TITLE);
  }));

test("it is accessible, on a desktop and on a phone", async () => {
  const short = make("short.html", ["render"], puzzles.slice(0, 3).join("\n"));
  await visit(short, {}, (page) => inspect(page, "booklet"));
  await visit(short, PHONE, (page) => inspect(page, "booklet-phone"));
});

for (const format of ["A4", "Letter"]) {
  test(`on ${format} each sheet is one page`, () =>
    visit(booklet, {}, async (page) => {
      const pages = await print(page, format);
      const count = (word) => pages.map((text) => text.split(`${word} `).length - 1);
      assert.deepEqual(count("Puzzle"), [4, 4, 4, 1, 0, 0]);
      assert.deepEqual(count("Answer"), [0, 0, 0, 0, 12, 1]);
      assert(pages.every((text) => text.includes(TITLE)));
    }));
}

test("any number to a page stays between the header and the footer", async () => {
  for (const perPage of [1, 2, 5, 12]) {
    const title = "WIDE ".repeat(perPage === 2 ? 8 : 24);
    const url = render("dense.html", "--per-page", `${perPage}`, "--title", title);
    await visit(url, {}, async (page) => {
      const overflowing = await page.$$eval(".sheet", (sheets) =>
        sheets.filter((sheet) => {
          const [head, foot] = [sheet.firstChild, sheet.lastChild].map((it) =>
            it.getBoundingClientRect(),
          );
          return [...sheet.querySelectorAll(".board, figcaption")]
            .map((part) => part.getBoundingClientRect())
            .some(
              (it) => it.top < head.bottom || it.bottom > foot.top || it.right > head.right + 1,
            );
        }),
      );
      assert.equal(overflowing.length, 0, `${perPage} to a page`);
      const isCut = (it) => it.scrollWidth > it.clientWidth;
      assert.equal(await page.$eval("header p", isCut), false);
      assert.equal(await page.locator(".sheet").count(), Math.ceil(13 / perPage) + 2);
    });
  }
});

test("an SVG opens on its own", () =>
  visit(make("puzzle.svg", ["render"], CLASSIC), {}, async (page) => {
    assert.equal(await drawn(page.locator(".board")), CLASSIC);
  }));
