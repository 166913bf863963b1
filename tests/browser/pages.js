// Makes pages with the real command, and opens them in Chromium as a user would: from a file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const { SUDOKU, TIMETABLE, CHROMIUM } = process.env;
assert(SUDOKU && TIMETABLE && CHROMIUM, "start these tests with tests/browser/run");

export const CLASSIC =
  ".9..528.3..4.....22..7.......7..5.8..85.3.61..3.1..2.......4..69.....1..5.236..7.";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "sudoku-pages-"));
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
mkdirSync("screenshots", { recursive: true });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function run(binary, args, input) {
  const ran = spawnSync(binary, args, { input, encoding: "utf8" });
  assert([0, 1, 3].includes(ran.status), ran.stderr);
  return ran;
}

export const sudoku = (args, input) => run(SUDOKU, args, input);
export const timetable = (args) => run(TIMETABLE, args);
export const scratch = (name) => join(folder, name);

/** Runs a command that writes a file, and returns the file's address. */
export function make(name, args, input) {
  const path = scratch(name);
  sudoku([...args, "--output", path], input);
  return pathToFileURL(path).href;
}

/** Visits a page, and fails if it raises an error or asks for any other file. */
export async function visit(url, options, use) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** The symbols that are drawn on a board, in reading order, with a dot for an empty cell. */
export function drawn(board, size = 9) {
  return board.evaluate((svg, size) => {
    const frame = svg.querySelector(".rules rect").getBoundingClientRect();
    const cells = Array(size * size).fill(".");
    for (const text of svg.querySelectorAll(".givens text, .entered text")) {
      const { x, y, width, height } = text.getBoundingClientRect();
      const column = Math.floor(((x + width / 2 - frame.x) / frame.width) * size);
      const row = Math.floor(((y + height / 2 - frame.y) / frame.height) * size);
      if (text.textContent) cells[row * size + column] = text.textContent;
    }
    return cells.join("");
  }, size);
}

/** Checks a page against axe's rules and for sideways scrolling, and keeps a picture of it. */
export async function inspect(page, name) {
  await page.screenshot({ path: `screenshots/${name}.png` });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  assert.deepEqual(found, []);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width);
}
