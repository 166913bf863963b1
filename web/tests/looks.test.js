import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspect, inWeb, keys, PHONE, shows, stateOf, tool, visit } from "./page.js";

const SAMPLER = stateOf(readFileSync(inWeb("../examples/sampler.toml"), "utf8"));

const SCREENS = {
  "desktop-light": { colorScheme: "light" },
  "phone-dark": { ...PHONE, colorScheme: "dark" },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`each mode and dialog passes axe and fits the width: ${screen}`, () =>
    visit(
      `#${SAMPLER}`,
      async (page) => {
        await page.click("#hint");
        await shows(page, "#hint", "Which strategy?");
        await inspect(page, `solve-${screen}`);
        await page.click("#set");
        await tool(page, "cage");
        await page.waitForSelector('#verdict[data-running="false"]');
        await inspect(page, `set-${screen}`);
        await page.click("#learn");
        await page.waitForSelector("#replay .loaded");
        await inspect(page, `learn-${screen}`);
        await page.click("#solve");
        for (const name of ["new", "open", "share", "help"]) {
          await page.click(`#${name}`);
          await inspect(page, `${name}-${screen}`);
          await keys(page, "Escape");
        }
      },
      { ...options, reducedMotion: "reduce" },
    ));
}
