// The puzzle's title and rules, for a player.

import type { Clue, View } from "../../api";
import { html, part } from "../dom";
import { capital, sentence } from "../words";

/** The setter's own words, and one clue of each kind as an example of what it demands. */
export function showRules({ title, author, notes, clues, size }: View): void {
  part("title").textContent = title || (clues.length ? "Variant Sudoku" : "Sudoku");
  part("author").textContent = author ? `by ${author}` : `${size}×${size}`;
  const examples = new Map<string, Clue>();
  for (const clue of clues) if (!examples.has(clue.kind)) examples.set(clue.kind, clue);
  const lines = [...examples.values()].map(({ name, demand }) =>
    html("p", {}, html("b", {}, `${capital(name)}. `), sentence(demand)),
  );
  part("rules").hidden = !notes && lines.length === 0;
  part("rules-text").replaceChildren(...(notes ? [html("p", {}, notes)] : []), ...lines);
}
