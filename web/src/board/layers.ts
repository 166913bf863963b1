// What the page lays under and over the library's picture. Each takes its look from a CSS class.

import type { Cell, Digit, View } from "../../api";
import { picture, svg } from "../dom";
import { centre, type Slot, stepped, UNIT } from "./geometry";

function corner(cell: Cell, size: number): { x: number; y: number } {
  return { x: (cell % size) * UNIT, y: Math.floor(cell / size) * UNIT };
}

export function tint({ size }: View, style: string, cells: Iterable<Cell>): SVGElement {
  const squares = [...new Set(cells)].map((cell) =>
    svg("rect", { ...corner(cell, size), width: UNIT, height: UNIT, "data-cell": cell }),
  );
  return svg("g", { class: `tint ${style}` }, ...squares);
}

/** A line around some cells, along each side that has none of them beyond it. */
export function outline({ size }: View, style: string, cells: Cell[]): SVGElement {
  const sides = [
    [{ x: 0, y: -1 }, `h${UNIT}`],
    [{ x: -1, y: 0 }, `v${UNIT}`],
    [{ x: 0, y: 1 }, `m0 ${UNIT}h${UNIT}`],
    [{ x: 1, y: 0 }, `m${UNIT} 0v${UNIT}`],
  ] as const;
  const within = new Set<Cell | null>(cells);
  const strokes = cells.flatMap((cell) => {
    const { x, y } = corner(cell, size);
    const open = sides.filter(([step]) => !within.has(stepped(cell, step, size)));
    return open.map(([, stroke]) => `M${x} ${y}${stroke}`);
  });
  return svg("path", { class: `outline ${style}`, d: strokes.join("") });
}

const isWide = (view: View): boolean => view.symbols.some((symbol) => symbol.length > 1);

function text(view: View, [cell, digit]: [Cell, Digit], x: number, y: number): SVGElement {
  return svg("text", { x, y, dy: "0.36em", "data-cell": cell }, view.symbols[digit - 1] ?? "");
}

/** Each cell's digits, as pairs. */
export function pairs(lists: Digit[][]): [Cell, Digit][] {
  return lists.flatMap((list, cell) => list.map((digit): [Cell, Digit] => [cell, digit]));
}

/** The digits of a grid, but for its blanks and where the puzzle has a given. */
export function besideGivens(view: View, grid: Digit[]): [Cell, Digit][] {
  return pairs(grid.map((digit, cell) => (digit && !view.givens[cell] ? [digit] : [])));
}

export function digits(view: View, style: string, placed: [Cell, Digit][]): SVGElement {
  const texts = placed.map((pair) => {
    const { x, y } = centre(pair[0], view.size);
    return text(view, pair, x * UNIT, y * UNIT);
  });
  return svg("g", { class: `digits ${style}`, "font-size": isWide(view) ? 30 : 38 }, ...texts);
}

/** Small digits, each in its own place as on a keypad, and if `ringed`, each on a disc. */
export function marks(
  view: View,
  style: string,
  marked: [Cell, Digit][],
  ringed = false,
): SVGElement {
  const columns = Math.ceil(Math.sqrt(view.size));
  const rows = Math.ceil(view.size / columns);
  // A cage has its outline and its sum at the edge.
  const isCaged = view.svg.includes('class="cage"');
  const [side, top, bottom] = isCaged ? [9, 14, 6] : [4, 4, 4];
  const [width, height] = [(UNIT - 2 * side) / columns, (UNIT - top - bottom) / rows];
  const font = Math.min(15, width * (isWide(view) ? 0.75 : 0.95), height * 0.95);
  const shapes = marked.flatMap((pair) => {
    const [{ x, y }, place] = [corner(pair[0], view.size), pair[1] - 1];
    const cx = x + side + width * ((place % columns) + 0.5);
    const cy = y + top + height * (Math.floor(place / columns) + 0.5);
    const label = text(view, pair, cx, cy);
    return ringed ? [svg("circle", { cx, cy, r: font * 0.62 }), label] : [label];
  });
  return svg("g", { class: `pencil ${style}`, "font-size": font }, ...shapes);
}

/** The library's picture of just some clues, to make them stand out. */
export function lit(style: string, markup: string): SVGElement {
  return svg("g", { class: `lit ${style}` }, ...picture(`<svg>${markup}</svg>`).children);
}

/** An arrowhead in each place where an outside clue can go. */
export function arrows(places: Slot[]): SVGElement {
  const heads = places.map(({ at, step }) => {
    const turn = (Math.atan2(step.y, step.x) * 180) / Math.PI;
    const transform = `translate(${at.x * UNIT} ${at.y * UNIT}) rotate(${turn})`;
    return svg("path", { d: "M-6 0H6M1-5l5 5-5 5", transform });
  });
  return svg("g", { class: "slots" }, ...heads);
}
