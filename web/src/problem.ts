// Shows the library's message about bad input.

import type { Problem } from "../api";
import { html } from "./dom";
import { sentence } from "./words";

/** The library throws a `Problem`; the browser, an `Error`. */
export function asProblem(thrown: unknown): Problem {
  if (typeof thrown === "object" && thrown !== null && "help" in thrown) return thrown as Problem;
  return { message: thrown instanceof Error ? thrown.message : `${thrown}`, help: "", place: null };
}

/** What is wrong, the line with the fault marked, and the remedy. */
export function explain(thrown: unknown): HTMLElement[] {
  const { message, help, place } = asProblem(thrown);
  const parts: HTMLElement[] = [html("p", {}, sentence(message))];
  if (place) {
    const { line, text, start, end } = place;
    const number = html("span", { class: "quiet" }, `Line ${line}: `);
    const fault = html("mark", {}, text.slice(start, end));
    parts.push(html("pre", {}, number, text.slice(0, start), fault, text.slice(end)));
  }
  if (help) parts.push(html("p", { class: "quiet" }, sentence(help)));
  return parts;
}
