// What Solve, Set and Learn each are to the rest of the page.

import type { Cell } from "../api";
import type { Board, Scene } from "./board/board";
import type { Point } from "./board/geometry";
import type { Store } from "./store";

export interface Page {
  store: Store;
  board: Board;
  /** Draws the current mode's scene again. */
  redraw(): void;
}

export interface Mode {
  /** Called on entering the mode, and after each change to the puzzle. */
  update(): void;
  /** Stops its searches. */
  leave(): void;
  scene(): Scene;
  /** A pointer goes down. With Shift or Ctrl it `adds` to what is chosen. */
  press(point: Point, adds: boolean): void;
  /** It reaches another cell. */
  drag?(cell: Cell): void;
  /** It lifts, or the browser has taken it for a pinch, and then it was no tap. */
  release?(isCancelled: boolean): void;
  /** An arrow key has moved the cursor from a cell. With Shift it `adds`. */
  moved?(from: Cell, adds: boolean): void;
  /** Returns whether the key meant something. */
  key(event: KeyboardEvent): boolean;
}
