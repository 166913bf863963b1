// Puts the page together: one store and one board, under whichever mode the address names.

import type { View } from "../api";
import { read } from "../pkg/sudoku.js";
import { addressedMode, addressedPuzzle, save, savedTimeline } from "./address";
import { Board } from "./board/board";
import { dialog } from "./dialogs/dialog";
import { offerNew } from "./dialogs/new";
import { offerOpening } from "./dialogs/open";
import { offerSharing } from "./dialogs/share";
import { onClick, part } from "./dom";
import { followKeys, followPointer } from "./input";
import { Learn } from "./learn/learn";
import type { Mode, Page } from "./mode";
import { complain, dismiss } from "./notice";
import { SetMode } from "./set/set";
import { Solve } from "./solve/solve";
import { Store } from "./store";

const WELCOME = "...7....9..91.2..75...9.8..2...74...94.....31...93...5..1.2...44..8.75..7....6...";
const MODES = { solve: Solve, set: SetMode, learn: Learn };
type Name = keyof typeof MODES;

const isName = (text: string): text is Name => Object.hasOwn(MODES, text);

const welcome = (): View => read(new TextEncoder().encode(WELCOME), 0).view;

function askedMode(): Name {
  const asked = addressedMode();
  return isName(asked) ? asked : "solve";
}

/** A bad address stays as it is until the first edit, so that it can be mended. */
function fromAddress(): View | null {
  try {
    return addressedPuzzle() ?? welcome();
  } catch (thrown) {
    complain(thrown);
    return null;
  }
}

export function start(): void {
  const first = fromAddress() ?? welcome();
  const [store, board] = [new Store(first, savedTimeline()), new Board()];
  const page: Page = { store, board, redraw: () => board.show(mode().scene()) };
  let name = askedMode();
  const made: { [N in Name]?: Mode } = {};

  function mode(): Mode {
    made[name] ??= new MODES[name](page);
    return made[name] as Mode;
  }

  function refresh(): void {
    const { view } = store;
    document.title = view.title ? `${view.title} · Sudoku` : "Sudoku: solve, set and learn";
    document.body.dataset.mode = name;
    for (const other of Object.keys(MODES)) part(other).ariaPressed = `${other === name}`;
    mode().update();
    part("undo").ariaDisabled = `${!store.has("past")}`;
    part("redo").ariaDisabled = `${!store.has("future")}`;
    page.redraw();
  }

  function switchTo(next: Name): void {
    if (next === name) return;
    mode().leave();
    name = next;
    refresh();
    save(name, store.timeline);
  }

  store.onChange(() => {
    dismiss();
    refresh();
    save(name, store.timeline);
  });
  // Back, Forward, or an address that is typed.
  addEventListener("popstate", () => {
    const [addressed, asked] = [fromAddress(), askedMode()];
    if (!addressed) return;
    store.commit(addressed);
    switchTo(asked);
  });
  for (const each of Object.keys(MODES).filter(isName)) onClick(each, () => switchTo(each));
  onClick("undo", () => store.undo());
  onClick("redo", () => store.redo());
  followPointer(page, mode);
  followKeys(page, mode);
  offerOpening(page);
  offerNew(page, switchTo);
  offerSharing(page);
  dialog("help");
  refresh();
}
