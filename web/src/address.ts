// The address is `?MODE#PUZZLE`. A browser never sends what follows `#`. The timeline is kept
// beside it in the tab's history, so that undo outlives a reload.

import type { State, View } from "../api";
import { read, view } from "../pkg/sudoku.js";
import type { Timeline } from "./store";

/** Safari refuses more than 100 changes of address in ten seconds. */
const MOST_WRITES = 80;
const WINDOW_MS = 10_000;

let writes = 0;
let deferred: (() => void) | undefined;

export const addressedMode = (): string => location.search.slice(1);

export const savedTimeline = (): Timeline | null => history.state;

export const linkTo = (mode: string, state: State): string =>
  new URL(`?${mode}#${state}`, location.href).href;

/** The puzzle in the address, if there is one. It may also be typed there, as a line of digits. */
export function addressedPuzzle(): View | null {
  const text = location.hash.slice(1);
  if (text === "") return null;
  try {
    return view(text);
  } catch (thrown) {
    try {
      return read(new TextEncoder().encode(decodeURIComponent(text)), 0).view;
    } catch {
      throw thrown;
    }
  }
}

export function save(mode: string, timeline: Timeline): void {
  if (writes >= MOST_WRITES) {
    deferred = () => save(mode, timeline);
    return;
  }
  deferred = undefined;
  writes += 1;
  history.replaceState(timeline, "", linkTo(mode, timeline.now.state));
  setTimeout(() => {
    writes -= 1;
    deferred?.();
  }, WINDOW_MS);
}
