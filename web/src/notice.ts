// The page's one passing message.

import { button, icon, part } from "./dom";
import { explain } from "./problem";

const notice = part("notice");

export function dismiss(): void {
  notice.replaceChildren();
}

/** Shows a message until it is dismissed or the puzzle changes. */
export function notify(tone: "plain" | "bad", ...parts: HTMLElement[]): void {
  const close = button({ class: "bare close", "aria-label": "Dismiss" }, dismiss, icon("close"));
  notice.className = tone;
  notice.replaceChildren(...parts, close);
}

export function complain(thrown: unknown): void {
  notify("bad", ...explain(thrown));
}
