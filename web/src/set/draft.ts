// The clue that is being drawn or changed. It is in the puzzle from the moment that the library
// accepts it, so there is nothing to confirm, and all its changes are undone as one.

import type { Cell, Clue, Field, Kind, State, View } from "../../api";
import { edit, view } from "../../pkg/sudoku.js";
import { toggled } from "../entry";
import type { Store } from "../store";

export type Values = Record<string, string>;

export const isOutside = ({ gesture }: Kind): boolean =>
  gesture === "side" || gesture === "diagonal";

/** Whether two cells say where such a clue is. */
export const takesTwo = (kind: Kind): boolean => kind.gesture === "pair" || isOutside(kind);

/** Whether such a clue can stand where four cells meet: it lists digits for an area, as a quad does. */
export const takesCorner = (kind: Kind): boolean =>
  kind.gesture === "area" && kind.fields.length === 1 && typedField(kind)?.holds === "list";

/** The field that digits on the grid are typed into. */
export const typedField = ({ fields }: Kind): Field | undefined =>
  fields.find(({ holds }) => holds === "number" || holds === "list");

export function isOn(clue: Clue, kind: Kind, cells: Cell[]): boolean {
  if (clue.kind !== kind.name) return false;
  if (isOutside(kind)) return cells.every((cell, place) => clue.cells[place] === cell);
  return clue.cells.length === cells.length && cells.every((cell) => clue.cells.includes(cell));
}

export class Draft {
  cells: Cell[] = [];
  /** Whether a tap adds a cell to it. Otherwise a tap starts another clue. */
  isOpen = false;
  /** Why the library refuses it as it stands. */
  problem: unknown = null;
  /** The puzzle as this draft left it. Any other change ends the draft. */
  state: State;
  private readonly origin: State;
  private hasTyped = false;
  /** Whether the puzzle holds it. Until then, a like clue on the same cells is another one. */
  private isIn = false;

  /** `replaces` is the place of the clue that it changes, if it is not a new one. */
  constructor(
    private readonly store: Store,
    readonly kind: Kind,
    readonly values: Values,
    private readonly replaces: number | null = null,
  ) {
    this.origin = this.state = store.view.state;
    if (replaces !== null) this.cells = store.view.clues[replaces]?.cells ?? [];
  }

  /** Its place among the puzzle's clues, or -1. */
  get place(): number {
    if (!this.isIn) return this.replaces ?? -1;
    return this.store.view.clues.findLastIndex((clue) => isOn(clue, this.kind, this.cells));
  }

  get field(): Field | undefined {
    return typedField(this.kind);
  }

  /** Whether it is a new clue, and whole, and this cell would spoil it: a region's tenth, say. */
  isSpoiltBy(cell: Cell): boolean {
    if (!this.isIn || this.problem || this.replaces !== null) return false;
    if (this.cells.includes(cell)) return false;
    try {
      this.added([...this.cells, cell]);
      return false;
    } catch {
      return true;
    }
  }

  /** A drag reaches a cell. Going back along a line shortens it. */
  reach(cell: Cell): void {
    const { cells, kind } = this;
    if (kind.gesture === "area") this.reshape([...new Set([...cells, cell])]);
    else if (cell === cells.at(-2)) this.reshape(cells.slice(0, -1));
    else if (cell === cells.at(-1) || (takesTwo(kind) && cells.length >= 2)) return;
    else this.reshape([...cells, cell]);
  }

  toggle(cell: Cell): void {
    if (this.kind.gesture === "area") this.reshape(toggled(this.cells, cell));
    else if (cell === this.cells.at(-1)) this.reshape(this.cells.slice(0, -1));
    else this.reach(cell);
  }

  reshape(cells: Cell[]): void {
    this.cells = cells;
    if (takesTwo(this.kind) && cells.length >= 2) this.isOpen = false;
    // Half a line must not leave the last whole one behind.
    if (this.submit()) return;
    this.isIn = false;
    this.commit(view(this.origin));
  }

  /** A value that is accepted settles its shape. One that is refused leaves it as it last was. */
  set(name: string, text: string): void {
    this.values[name] = text;
    this.hasTyped = true;
    if (this.submit()) this.isOpen = false;
  }

  /** The first digit that is typed replaces what the field held. */
  type(numeral: string): void {
    if (!this.field) return;
    const { name, holds } = this.field;
    const before = this.hasTyped ? (this.values[name] ?? "") : "";
    this.set(name, before + (before && holds === "list" ? " " : "") + numeral);
  }

  /** Returns whether there was a digit to take back. */
  backspace(): boolean {
    const text = this.field && this.values[this.field.name];
    if (this.field && text) this.set(this.field.name, text.slice(0, -1).trimEnd());
    return Boolean(text);
  }

  /** The puzzle with this clue on some cells. Throws if the library refuses it. */
  private added(cells: Cell[]): View {
    const { origin, replaces, kind, values } = this;
    const base = replaces === null ? origin : edit(origin, { do: "remove", clue: replaces }).state;
    return edit(base, { do: "add", kind: kind.name, cells, values });
  }

  private submit(): boolean {
    let next: View;
    try {
      next = this.added(this.cells);
    } catch (thrown) {
      this.problem = thrown;
      return false;
    }
    this.problem = null;
    this.isIn = true;
    this.commit(next);
    return true;
  }

  private commit(next: View): void {
    this.state = next.state;
    this.store.commit(next, this);
  }
}
