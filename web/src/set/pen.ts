// What a tap, a drag or a key means while a kind of clue is in hand.

import type { Cell, Kind } from "../../api";
import { cellAt, cellName, edgeAt, nearest, type Point, slots } from "../board/geometry";
import type { Page } from "../mode";
import { Draft, isOn, isOutside, takesTwo, type Values } from "./draft";

export class Pen {
  draft: Draft | null = null;
  /** Values that were typed before any cell was drawn. Each new clue starts with them. */
  readonly presets: Values = {};
  /** The field that cells go into, such as a clone's copy, in place of the clue's own cells. */
  picking: string | null = null;
  private stroke: { start: Point; adds: boolean; hasMoved: boolean } | null = null;

  constructor(
    private readonly page: Page,
    readonly kind: Kind,
  ) {}

  get isDown(): boolean {
    return this.stroke !== null;
  }

  get values(): Values {
    return this.draft?.values ?? this.presets;
  }

  set(name: string, text: string): void {
    if (this.kind.gesture === "values" && !this.draft) this.begin([], false);
    if (this.draft) this.draft.set(name, text);
    else this.presets[name] = text;
  }

  finish(): void {
    this.draft = null;
    this.picking = null;
  }

  /** Takes up one of the puzzle's clues. */
  resume(place: number): void {
    const { store } = this.page;
    this.draft = new Draft(store, this.kind, { ...store.view.clues[place]?.values }, place);
  }

  remove(): void {
    const clue = this.draft?.place ?? -1;
    this.finish();
    if (clue >= 0) this.page.store.apply({ do: "remove", clue });
  }

  press(start: Point, adds: boolean): void {
    this.stroke = { start, adds, hasMoved: false };
  }

  drag(cell: Cell): void {
    const from = this.stroke && cellAt(this.stroke.start, this.page.board.size);
    if (!this.stroke || from === null) return;
    if (!this.stroke.hasMoved) {
      // A clue that is short of cells, such as half a region, takes a second stroke.
      const isShort = this.draft?.place === -1 && this.kind.fields.length === 0;
      const goesOn = this.picking || (this.draft && (this.stroke.adds || isShort));
      if (goesOn && (this.stroke.adds || this.picking || this.kind.gesture === "area"))
        this.reach(from);
      else this.begin([from], false);
    }
    this.stroke.hasMoved = true;
    this.reach(cell);
  }

  release(): void {
    const { stroke, kind } = this;
    this.stroke = null;
    if (!stroke || stroke.hasMoved) return;
    const { size } = this.page.board;
    const cell = cellAt(stroke.start, size);
    const edge = kind.gesture === "pair" && !this.draft?.isOpen && edgeAt(stroke.start, size);
    const slot = isOutside(kind) && nearest(slots(size, kind.gesture === "diagonal"), stroke.start);
    if (edge) this.put(edge);
    else if (cell !== null) this.tap(cell, stroke.adds);
    else if (slot) this.put(slot.cells);
    else this.finish();
  }

  /** Shift and an arrow key. */
  stride(from: Cell, to: Cell): void {
    if (!this.picking && !this.draft?.isOpen) this.begin([], true);
    if (!this.picking || !this.values[this.picking]) this.reach(from);
    if (to !== from) this.reach(to);
  }

  /** Adds a cell to an open clue, or else takes up the clue that is there, or starts one. */
  tap(cell: Cell, adds = false): void {
    const { draft, kind } = this;
    const isShort = draft?.place === -1 && kind.fields.length === 0;
    const there = this.page.store.view.clues.findLastIndex(
      (clue) => clue.kind === kind.name && clue.cells.includes(cell),
    );
    if (this.picking) this.reach(cell);
    else if (draft && (draft.isOpen || adds || isShort)) draft.toggle(cell);
    else if (there >= 0 && there !== draft?.place && !takesTwo(kind)) this.resume(there);
    else this.begin([cell], true);
  }

  /** A tap on an edge or in the margin. A second tap on the same clue removes it. */
  private put(cells: Cell[]): void {
    const there = this.page.store.view.clues.findIndex((clue) => isOn(clue, this.kind, cells));
    if (there < 0) this.begin(cells, false);
    else if (there === this.draft?.place) this.remove();
    else this.resume(there);
  }

  private reach(cell: Cell): void {
    const [field, name] = [this.picking, cellName(cell, this.page.board.size)];
    if (field) this.set(field, `${this.values[field] ?? ""} ${name}`.trim());
    else this.draft?.reach(cell);
  }

  private begin(cells: Cell[], isOpen: boolean): void {
    this.draft = new Draft(this.page.store, this.kind, { ...this.presets });
    this.draft.isOpen = isOpen;
    if (cells.length > 0) this.draft.reshape(cells);
  }
}
