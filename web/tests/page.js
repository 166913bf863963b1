// Serves dist/ from a folder of a local server, and uses it in Chromium as a person would.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import * as library from "../pkg/sudoku.js";

const { CHROMIUM } = process.env;
assert(CHROMIUM, "start these tests with web/test");

export const inWeb = (path) => new URL(`../${path}`, import.meta.url);
library.initSync({ module: readFileSync(inWeb("pkg/sudoku_bg.wasm")) });

export { library };
export const stateOf = (text) => library.read(new TextEncoder().encode(text), 0).view.state;
export const BLANK = library.blank(9).state;
export const CLASSIC =
  "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
export const ANSWER =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const server = createServer(({ url }, response) => {
  const name = url.replace(/^\/folder\/|\?.*/g, "") || "index.html";
  response.setHeader("content-type", TYPES[extname(name)]);
  response.end(readFileSync(inWeb(`dist/${name}`)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const HOME = `http://127.0.0.1:${server.address().port}/folder/`;

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
mkdirSync(inWeb("screenshots"), { recursive: true });
after(async () => {
  await browser.close();
  server.close();
});

export const ready = (page) => page.waitForSelector("#loading", { state: "detached" });

/** Visits the page, and fails if it raises an error or asks for anything but its own files. */
export async function visit(address, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  // A busy machine is slow, and that is no fault.
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(HOME) || faults.push(request.url()));
  try {
    await page.goto(HOME + address);
    await ready(page);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** The puzzle in the address. */
export const addressed = async (page) =>
  library.view(await page.evaluate("location.hash.slice(1)"));

export const cellName = (cell) => `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;

/** Each clue of a 9x9 in the address, as `cage r1c1 r1c2 sum=3`. */
export async function clues(page) {
  return (await addressed(page)).clues.map(({ kind, cells, values }) => {
    const keys = Object.entries(values).flatMap(([key, text]) => (text ? [`${key}=${text}`] : []));
    return [kind, ...cells.map(cellName), ...keys].join(" ");
  });
}

/** A point on the screen: a cell's centre, or so many cells right of it and below it. */
export async function spot(page, name, right = 0, down = 0) {
  const { x, y, width, height } = await page.evaluate(`${name}.getBoundingClientRect().toJSON()`);
  return [x + width * (0.5 + right), y + height * (0.5 + down)];
}

export const tap = async (page, ...place) => page.mouse.click(...(await spot(page, ...place)));

export async function drag(page, names) {
  for (const [place, name] of names.split(" ").entries()) {
    await page.mouse.move(...(await spot(page, name)));
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function keys(page, names) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

export const tool = (page, name) => page.locator(`#tools input[value="${name}"]`).check();

/** Waits until an element has this text. */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** What a layer has drawn on a 9x9, such as `r1c1` for a tint and `r1c1=5` for a digit. */
export async function layer(page, selector) {
  const drawn = await page
    .locator(`#board ${selector} [data-cell]`)
    .evaluateAll((all) => all.map((it) => [Number(it.dataset.cell), it.textContent]));
  return drawn.map(([cell, text]) => cellName(cell) + (text && `=${text}`)).sort();
}

/** Checks the page against axe's rules and for sideways scrolling, and keeps a picture of it. */
export async function inspect(page, name) {
  await page.screenshot({ path: inWeb(`screenshots/${name}.png`).pathname });
  for (const frame of page.frames()) await frame.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
    [],
  );
  const width = await page.evaluate("document.documentElement.scrollWidth");
  assert.equal(width, page.viewportSize().width);
}
