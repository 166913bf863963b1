// The puzzle's title and rules, for a player.

import type { Cell, Clue, View } from "../../api";
import { html, part } from "../dom";
import { capital, sentence } from "../words";

const worded = ({ name, demand }: Clue): HTMLElement =>
  html("p", {}, html("b", {}, `${capital(name)}. `), sentence(demand));

/** The setter's own words, and an example of each kind of clue: one at this cell, if it has any. */
export function showRules({ title, author, notes, clues, size }: View, cell?: Cell): void {
  part("title").textContent = title || (clues.length ? "Variant Sudoku" : "Sudoku");
  part("author").textContent = author ? `by ${author}` : `${size}×${size}`;
  const here = clues.filter(({ cells }) => cell !== undefined && cells.includes(cell));
  const kinds = new Set(here.map(({ kind }) => kind));
  const others = clues.filter(({ kind }) => !kinds.has(kind) && kinds.add(kind));
  part("rules").hidden = !notes && clues.length === 0;
  part("rules-text").replaceChildren(
    html("div", { class: "here" }, ...here.map(worded)),
    ...(notes ? [html("p", {}, notes)] : []),
    ...others.map(worded),
  );
}
