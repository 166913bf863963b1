// What a tap, a drag or a key means while a kind of clue is in hand.

import type { Cell, Kind } from "../../api";
import {
  cellAt,
  cellName,
  cornerAt,
  distance,
  edgeAt,
  nearest,
  type Point,
  slots,
} from "../board/geometry";
import type { Page } from "../mode";
import { Draft, isOn, isOutside, takesCorner, takesTwo, type Values } from "./draft";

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
      const isHalfDrawn = this.isShort && this.kind.gesture === "area";
      if (this.picking || isHalfDrawn || (this.draft && this.stroke.adds)) this.reach(from);
      else this.begin([from], false);
    }
    this.stroke.hasMoved = true;
    this.reach(cell);
  }

  release(isCancelled: boolean): void {
    const { stroke } = this;
    this.stroke = null;
    if (!stroke || stroke.hasMoved || isCancelled) return;
    const cell = cellAt(stroke.start, this.page.board.size);
    const cells = !this.picking && !stroke.adds && this.aimedAt(stroke.start);
    if (cells) this.put(cells);
    else if (cell === null) this.finish();
    else {
      if (!stroke.adds && this.isStray(cell)) this.finish();
      this.tap(cell, stroke.adds);
    }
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
    const there = this.page.store.view.clues.findLastIndex(
      (clue) => clue.kind === kind.name && clue.cells.includes(cell),
    );
    const goesOn = adds || this.isShort || (draft?.isOpen && !draft.isSpoiltBy(cell));
    // A second tap on a line starts a branch from it.
    const branches = there === draft?.place && kind.gesture !== "area";
    if (this.picking) this.reach(cell);
    else if (draft && goesOn) draft.toggle(cell);
    else if (there >= 0 && !branches && !takesTwo(kind)) this.resume(there);
    else this.begin([cell], true);
  }

  /** Whether the draft lacks only cells, as half a region does. */
  private get isShort(): boolean {
    return this.draft?.place === -1 && this.kind.fields.length === 0;
  }

  /** Whether half a pair lies far from this cell, as it does after a tap that missed an edge. */
  private isStray(cell: Cell): boolean {
    const first = takesTwo(this.kind) && this.draft?.isOpen ? this.draft.cells[0] : undefined;
    return first !== undefined && distance(first, cell, this.page.board.size) > 1;
  }

  /** The cells of the clue that would stand at a point on an edge, on a corner or in the margin. */
  private aimedAt(point: Point): Cell[] | null {
    const [{ kind }, { size }] = [this, this.page.board];
    if (kind.gesture === "pair") return edgeAt(point, size);
    if (takesCorner(kind)) return cornerAt(point, size);
    if (!isOutside(kind) || cellAt(point, size) !== null) return null;
    return nearest(slots(size, kind.gesture === "diagonal"), point)?.cells ?? null;
  }

  /** A tap that places a whole clue. A second tap on the same clue removes it. */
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
