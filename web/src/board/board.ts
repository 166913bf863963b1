// The grid on the page: the library's picture between a mode's layers, and a cell for assistive
// technology to name at each place.

import type { Cell, View } from "../../api";
import { byId, part, picture, svg } from "../dom";
import { takeCaptions } from "./captions";
import { cellName, type Point, UNIT } from "./geometry";
import { outline } from "./layers";

export interface Scene {
  view: View;
  under: SVGElement[];
  over: SVGElement[];
  /** What a cell holds, in words, if it has no given. */
  describe(cell: Cell): string;
  selected?: Cell[];
  /** Whether to leave room for outside clues, though there may be none yet. */
  hasMargin?: boolean;
}

/** Room for the frame, and for an outline on it. */
const RIM = 4;

/** Laying out hundreds of small digits is most of the cost of a redraw, so equal layers stay. */
function patch(parent: Element, layers: SVGElement[]): void {
  const old = [...parent.children];
  layers.forEach((layer, place) => {
    const before = old[place];
    if (!before) parent.append(layer);
    else if (!before.isEqualNode(layer)) before.replaceWith(layer);
  });
  for (const spare of old.slice(layers.length)) spare.remove();
}

function change(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class Board {
  readonly element = byId("board", SVGSVGElement);
  size = 0;
  cursor: Cell = 0;
  private readonly under = svg("g");
  private readonly picture = svg("g");
  private readonly over = svg("g");
  private readonly rows = svg("g", { role: "rowgroup", class: "cells" });
  private cells: SVGElement[] = [];
  private markup = "";
  private margin = RIM;

  constructor() {
    const art = svg("g", { "aria-hidden": "true" }, this.under, this.picture, this.over);
    this.element.append(art, this.rows);
  }

  show({ view, under, over, describe, selected = [], hasMargin }: Scene): void {
    if (view.size !== this.size) this.resize(view.size);
    if (view.svg !== this.markup) this.paint(view.svg);
    const margin = Math.max(this.margin, hasMargin ? UNIT : 0);
    const side = view.size * UNIT + 2 * margin;
    change(this.element, "viewBox", `${-margin} ${-margin} ${side} ${side}`);
    patch(this.under, under);
    patch(this.over, [...over, outline(view, "cursor", [this.cursor])]);
    const clues = view.clues.flatMap((clue) => clue.cells.map((cell) => [cell, clue] as const));
    const labels = view.givens.map((given, cell) => [
      cellName(cell, view.size),
      given ? `given ${view.symbols[given - 1]}` : describe(cell) || "empty",
    ]);
    for (const [cell, clue] of clues) labels[cell]?.push(clue.name);
    this.cells.forEach((element, cell) => {
      change(element, "aria-label", labels[cell]?.join(", ") ?? "");
      change(element, "aria-selected", `${selected.includes(cell)}`);
    });
    this.element.setAttribute("aria-activedescendant", cellName(this.cursor, view.size));
  }

  /** Where a pointer is, in cells. */
  locate({ clientX, clientY }: MouseEvent): Point {
    const inverse = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inverse);
    return { x: x / UNIT, y: y / UNIT };
  }

  focus(): void {
    this.element.focus({ preventScroll: true });
  }

  private resize(size: number): void {
    this.size = size;
    this.cursor = 0;
    const rows = Array.from({ length: size }, () => svg("g", { role: "row" }));
    this.cells = Array.from({ length: size * size }, (_, cell) => {
      const [column, row] = [cell % size, Math.floor(cell / size)];
      const box = { x: column * UNIT, y: row * UNIT, width: UNIT, height: UNIT };
      const element = svg("rect", { id: cellName(cell, size), role: "gridcell", ...box });
      rows[row]?.append(element);
      return element;
    });
    this.rows.replaceChildren(...rows);
  }

  /** The picture's captions become text under it, so that a new rule does not move the grid. */
  private paint(markup: string): void {
    const drawn = picture(markup);
    this.markup = markup;
    this.margin = -drawn.viewBox.baseVal.x;
    part("captions").textContent = takeCaptions(drawn).join(" · ");
    this.picture.replaceChildren(...drawn.children);
  }
}
