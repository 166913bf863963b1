// Turns a mouse, a finger, a pen and the keyboard into calls of the current mode.

import type { Cell } from "../api";
import { cellAt, offset, type Point, stepped } from "./board/geometry";
import { takesText } from "./dom";
import type { Mode, Page } from "./mode";

/** A drag reaches a cell only this near its centre, so it can pass diagonally between two. */
const REACH = 0.44;
/** A quick drag is followed in steps of this length, so that it skips no cell. */
const STRIDE = 0.15;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function followPointer({ board, redraw }: Page, mode: () => Mode): void {
  let held: { id: number; point: Point; cell: Cell | null } | null = null;

  board.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    board.element.setPointerCapture(event.pointerId);
    board.element.classList.remove("keyed");
    board.focus();
    const point = board.locate(event);
    held = { id: event.pointerId, point, cell: cellAt(point, board.size) };
    board.cursor = held.cell ?? board.cursor;
    mode().press(point, event.shiftKey || event.ctrlKey || event.metaKey);
    redraw();
  });

  board.element.addEventListener("pointermove", (event) => {
    if (held?.id !== event.pointerId) return;
    const [from, to] = [held.point, board.locate(event)];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
    held.point = to;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      const [cell, { x, y }] = [cellAt(point, board.size), offset(point)];
      if (cell === null || cell === held.cell || Math.hypot(x, y) > REACH) continue;
      held.cell = cell;
      board.cursor = cell;
      mode().drag?.(cell);
      redraw();
    }
  });

  function release({ pointerId, type }: PointerEvent): void {
    if (held?.id !== pointerId) return;
    held = null;
    mode().release?.(type === "pointercancel");
    redraw();
  }
  board.element.addEventListener("pointercancel", release);
  board.element.addEventListener("lostpointercapture", release);
}

export function followKeys({ board, store, redraw }: Page, mode: () => Mode): void {
  function handle(event: KeyboardEvent): boolean {
    const { key, shiftKey, target } = event;
    if (event.altKey || takesText(target)) return false;
    const isCommand = event.ctrlKey || event.metaKey;
    const letter = key.toLowerCase();
    if (isCommand && (letter === "z" || letter === "y")) {
      if (letter === "y" || shiftKey) store.redo();
      else store.undo();
      return true;
    }
    const isOnGrid = target === board.element || target === document.body;
    const arrow = ARROWS[key];
    // A click leaves the focus on a button, which has no use for arrows.
    const isIdle = target instanceof Element && target.matches("button, summary, [type=checkbox]");
    if (arrow && (isOnGrid || isIdle)) {
      const from = board.cursor;
      board.focus();
      board.cursor = stepped(from, arrow, board.size) ?? from;
      if (!isCommand) mode().moved?.(from, shiftKey);
      return true;
    }
    // A button keeps the keys that press it.
    const isNative = !isOnGrid && (key === " " || key === "Enter");
    return !isNative && mode().key(event);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key in ARROWS) board.element.classList.add("keyed");
    if (!handle(event)) return;
    event.preventDefault();
    redraw();
  });
}
