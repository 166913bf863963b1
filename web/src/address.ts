// The address is `?MODE#PUZZLE`. A browser never sends what follows `#`. The timeline is kept
// beside it in the tab's history, so that undo outlives a reload.

import type { State, View } from "../api";
import { read, view } from "../pkg/sudoku.js";
import type { Timeline } from "./store";

/** Safari refuses more than 100 changes of address in ten seconds, so they draw on a token bucket. */
const BURST = 45;
const REFILL_MS = 200;
/** The timeline is copied at each change, so only this many steps each way are kept. */
const MOST_SAVED = 50;

let spent = 0;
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

function refill(): void {
  spent -= 1;
  if (spent > 0) setTimeout(refill, REFILL_MS);
  deferred?.();
}

export function save(mode: string, timeline: Timeline): void {
  deferred = spent < BURST ? undefined : () => save(mode, timeline);
  if (deferred) return;
  if (spent === 0) setTimeout(refill, REFILL_MS);
  spent += 1;
  const { past, now, future } = timeline;
  const kept = { past: past.slice(-MOST_SAVED), now, future: future.slice(-MOST_SAVED) };
  history.replaceState(kept satisfies Timeline, "", linkTo(mode, now.state));
}
