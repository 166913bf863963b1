// Places on and around the grid. Lengths are in cells, from its top left corner.

import type { Cell } from "../../api";

/** A cell's side in the library's pictures. */
export const UNIT = 60;

export interface Point {
  x: number;
  y: number;
}

export function centre(cell: Cell, size: number): Point {
  return { x: (cell % size) + 0.5, y: Math.floor(cell / size) + 0.5 };
}

export function cellAt({ x, y }: Point, size: number): Cell | null {
  const isInside = x >= 0 && y >= 0 && x < size && y < size;
  return isInside ? Math.floor(y) * size + Math.floor(x) : null;
}

export function cellName(cell: Cell, size: number): string {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/** How far a point is from the centre of its square. */
export function offset({ x, y }: Point): Point {
  return { x: x - Math.floor(x) - 0.5, y: y - Math.floor(y) - 0.5 };
}

export function stepped(cell: Cell, step: Point, size: number): Cell | null {
  const { x, y } = centre(cell, size);
  return cellAt({ x: x + step.x, y: y + step.y }, size);
}

/** The two cells on either side of the edge that a point is near, in reading order. */
export function edgeAt(point: Point, size: number): Cell[] | null {
  const cell = cellAt(point, size);
  const { x, y } = offset(point);
  if (cell === null || Math.max(Math.abs(x), Math.abs(y)) < 0.25) return null;
  const step = Math.abs(x) > Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) };
  const other = stepped(cell, step, size);
  return other === null ? null : [Math.min(cell, other), Math.max(cell, other)];
}

/** The four cells around the corner that a point is near, in reading order. */
export function cornerAt(point: Point, size: number): Cell[] | null {
  const [x, y] = [Math.round(point.x), Math.round(point.y)];
  const isInner = Math.min(x, y) > 0 && Math.max(x, y) < size;
  if (!isInner || Math.hypot(point.x - x, point.y - y) > 0.35) return null;
  const last = y * size + x;
  return [last - size - 1, last - size, last - 1, last];
}

/** In a king's moves. */
export function distance(one: Cell, other: Cell, size: number): number {
  const [a, b] = [centre(one, size), centre(other, size)];
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** A place in the margin for an outside clue, and the first cells that it points at. */
export interface Slot {
  at: Point;
  step: Point;
  cells: Cell[];
}

export function slots(size: number, isDiagonal: boolean): Slot[] {
  const steps = [-1, 0, 1]
    .flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })))
    .filter(({ x, y }) => Math.abs(x) + Math.abs(y) === (isDiagonal ? 2 : 1));
  const found: Slot[] = [];
  for (let cell = 0; cell < size * size; cell++) {
    for (const step of steps) {
      if (stepped(cell, { x: -step.x, y: -step.y }, size) !== null) continue;
      // Two diagonals may start from one square, so each stands a little toward its own cells.
      const [{ x, y }, back] = [centre(cell, size), isDiagonal ? 0.76 : 1];
      const next = stepped(cell, step, size);
      const at = { x: x - back * step.x, y: y - back * step.y };
      found.push({ at, step, cells: next === null ? [cell] : [cell, next] });
    }
  }
  return found;
}

export function nearest(among: Slot[], point: Point): Slot | undefined {
  const gap = ({ at }: Slot): number => Math.hypot(at.x - point.x, at.y - point.y);
  return among.filter((slot) => gap(slot) < 0.75).sort((a, b) => gap(a) - gap(b))[0];
}
