import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { addressed, CLASSIC, HOME, inWeb, library, shows, stateOf, visit } from "./page.js";

const KILLER = readFileSync(inWeb("../examples/killer.toml"), "utf8");

async function open(page, text) {
  await page.click("#open");
  await page.fill("#open-text", text);
  await page.click("#open-go");
}

const opened = (page) => page.waitForSelector("#open-dialog", { state: "hidden" });

async function download(page, id) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

test("the whole site is under 1 MB with gzip", (context) => {
  const sizes = readdirSync(inWeb("dist")).map(
    (it) => gzipSync(readFileSync(inWeb(`dist/${it}`))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes`);
  assert(total < 1_000_000, `${total} bytes`);
});

test("a file of each stored format opens as the library reads it", () =>
  visit("", async (page) => {
    for (const name of readdirSync(inWeb("../sudoku/tests/stored"))) {
      const path = inWeb(`../sudoku/tests/stored/${name}`);
      await page.click("#open");
      await page.setInputFiles("#open-file", path.pathname);
      await opened(page);
      assert.equal(
        (await addressed(page)).state,
        library.read(readFileSync(path), 0).view.state,
        name,
      );
    }
  }));

test("a paste opens a puzzle, and any other of several", () =>
  visit("", async (page) => {
    const second = `0${CLASSIC.slice(1)}`;
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, `${CLASSIC}\n${second}\n`);
    await page.getByText("Next puzzle").click();
    await shows(page, "#notice", "puzzle 2");
    assert.equal((await addressed(page)).givens.join(""), second);
    await page.click("#open");
    await page.fill("#open-number", "3");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#open-problem p");
    await page.fill("#open-number", "1");
    await page.keyboard.press("Enter");
    await opened(page);
    assert.equal((await addressed(page)).givens.join(""), CLASSIC);
  }));

test("bad input gets the library's message, and loses neither the text nor the puzzle", () =>
  visit(`#${stateOf(CLASSIC)}`, async (page) => {
    const text = 'title = "é😀"\nrules = ["anti-night"]\n';
    await open(page, text);
    await shows(page, "#open-problem", "anti-knight");
    assert.match(await page.textContent("#open-problem mark"), /^"?anti-night"?$/);
    assert.equal(await page.inputValue("#open-text"), text);
    assert.equal((await addressed(page)).givens.join(""), CLASSIC);
  }));

test("Back and Forward show the puzzle and the mode of their address", () =>
  visit("", async (page) => {
    await page.evaluate((state) => (location.hash = state), library.blank(4).state);
    await page.click("#set");
    await page.goBack();
    await page.waitForSelector('[data-mode="solve"] #r9c9');
    await page.goForward();
    await page.waitForSelector('[data-mode="set"]:not(:has(#r9c9))');
  }));

test("a damaged address is reported and left as it is", () => {
  const cut = stateOf(KILLER).slice(0, 40);
  return visit(`#${cut}`, async (page) => {
    assert.notEqual(await page.textContent("#notice.bad"), "");
    assert.equal(page.url(), `${HOME}#${cut}`);
  });
});

test("each export reads back as the same puzzle", () =>
  visit(`?set#${stateOf(KILLER)}`, async (page) => {
    const { clues } = await addressed(page);
    await page.click("#share");
    assert.deepEqual(library.view(stateOf((await download(page, "#share-toml"))[1])).clues, clues);
    const [name, picture] = await download(page, "#share-svg");
    assert.match(name, /\.svg$/);
    assert.equal(picture.match(/class="cage"/g).length, clues.length);
    for (const [id, start] of [
      ["#share-link", "f-puzzles.com/?load="],
      ["#share-puzzle", `${HOME}?solve#`],
    ]) {
      await page.click(id);
      await page.waitForFunction(
        (it) => document.getElementById("share-text").value.includes(it),
        start,
      );
      assert.deepEqual(library.view(stateOf(await page.inputValue("#share-text"))).clues, clues);
    }
    await page.click("#share-line");
    await page.waitForSelector("#share-status.bad");
  }));

test("a puzzle's text stays text", () =>
  visit("", async (page) => {
    const text = '</text></script><img src=x class="planted">&amp;';
    const words = ["title", "author", "notes"].map((key) => `${key} = '${text}'`);
    const line = `[[relation]]\ncells = "r1c1 r1c2"\npairs = [[1, 2]]\nlabel = '${text}'`;
    await open(page, [...words, "size = 4", line].join("\n"));
    await opened(page);
    assert.equal(await page.textContent("#title"), text);
    assert((await page.textContent("#rules-text")).startsWith(text));
    await page.click("#set");
    assert.equal(await page.inputValue("#set-author"), text);
    await page.click("#learn");
    await page.waitForSelector("#replay .loaded");
    await page.click("#print");
    await page
      .frameLocator("#paper iframe")
      .locator(".sheet")
      .first()
      .waitFor({ state: "attached" });
    for (const frame of page.frames()) assert.equal(await frame.locator(".planted").count(), 0);
  }));

test("the page's policy names no other origin, and lets no inline script run", () => {
  const page = readFileSync(inWeb("dist/index.html"), "utf8");
  const policy = /Content-Security-Policy" content="([^"]*)"/.exec(page)[1];
  assert.match(policy, /^default-src 'none';/);
  const sources = policy.split("; ").flatMap((rule) => rule.split(" ").slice(1));
  assert.deepEqual(
    sources.filter((it) => !/^('.*'|data:)$/.test(it)),
    [],
  );
  assert.doesNotMatch(/script-src[^;]*/.exec(policy)[0], /'unsafe-/);
});
