// Makes a new puzzle at a chosen level, or a blank grid to set one on.

import { blank, choices } from "../../pkg/sudoku.js";
import { byId, html, onClick, part } from "../dom";
import type { Page } from "../mode";
import { explain } from "../problem";
import { Search } from "../searches";
import { label } from "../words";
import { dialog } from "./dialog";

const SECONDS = 60;

function chip(type: string, name: string, value: string, checked = false): HTMLElement {
  const input = html("input", { type, name, value, checked });
  return html("label", { class: "chip" }, input, label(value) || "Any");
}

export function offerNew({ store }: Page, switchTo: (mode: "set") => void): void {
  const search = new Search();
  const [form, size] = [byId("new-form", HTMLFormElement), byId("new-size", HTMLSelectElement)];
  const say = (tone: string, ...parts: HTMLElement[]): void => {
    part("new-status").className = tone;
    part("new-status").replaceChildren(...parts);
  };
  const box = dialog("new", () => say(""));
  box.addEventListener("close", () => search.cancel());

  const { levels, variants, sizes } = choices();
  size.append(...sizes.map((n) => html("option", { value: n, selected: n === 9 }, `${n}×${n}`)));
  part("new-levels").append(...["", ...levels].map((it) => chip("radio", "level", it, it === "")));
  part("new-variants").append(...variants.map((it) => chip("checkbox", "variant", it)));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const chosen = new FormData(form);
    const request = {
      size: Number(size.value),
      level: `${chosen.get("level")}` || null,
      variants: chosen.getAll("variant").map(String),
      seed: Math.floor(Math.random() * 2 ** 32),
    };
    say("quiet", html("p", {}, "Making a puzzle…"));
    try {
      store.commit(await search.run("generate", [request, SECONDS]));
      box.close();
    } catch (thrown) {
      say("bad", ...explain(thrown));
    }
  });
  onClick("new-blank", () => {
    store.commit(blank(Number(size.value)));
    box.close();
    switchTo("set");
  });
}
