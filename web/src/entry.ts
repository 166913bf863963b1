// Choosing cells and typing digits into them, for a player and for a setter's givens.

import type { Cell, Digit, State } from "../api";
import { cellAt, type Point } from "./board/geometry";
import { outline, tint } from "./board/layers";
import type { Page } from "./mode";

/** Two keys within this time are one number, on a grid whose digits go past 9. */
const JOIN_MS = 900;

type Verb = "give" | "allow" | "enter" | "mark";

export const toggled = (cells: Cell[], cell: Cell): Cell[] =>
  cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell];

export const erases = (key: string): boolean => key === "Backspace" || key === "Delete";

export class Entry {
  private chosen: Cell[] = [];
  private typed: { text: string; time: number; before: State; after: State } | null = null;

  constructor(private readonly page: Page) {}

  get cells(): Cell[] {
    return this.chosen.filter((cell) => cell < this.page.store.view.size ** 2);
  }

  choose(cells: Cell[]): void {
    this.chosen = cells;
    this.typed = null;
  }

  press(point: Point, adds: boolean): void {
    const cell = cellAt(point, this.page.board.size);
    if (cell === null) this.choose([]);
    else this.choose(adds ? toggled(this.chosen, cell) : [cell]);
  }

  drag(cell: Cell): void {
    this.choose([...new Set([...this.chosen, cell])]);
  }

  moved(from: Cell, adds: boolean): void {
    this.choose([...new Set([...(adds ? [...this.chosen, from] : []), this.page.board.cursor])]);
  }

  /** Writes a digit in the chosen cells, or at the cursor. 0 erases. */
  write(verb: Verb, digit: Digit, gesture?: object, from?: State): void {
    if (this.cells.length === 0) this.chosen = [this.page.board.cursor];
    this.page.store.apply({ do: verb, cells: this.cells, digit }, gesture, from);
    this.page.redraw();
  }

  /** Returns whether the key is a digit of this grid, or the start of one. */
  type(verb: Verb, key: string): boolean {
    const { store } = this.page;
    const digit = (text: string): Digit =>
      store.view.symbols.findIndex((symbol) => symbol.toLowerCase() === text.toLowerCase()) + 1;
    const last = this.typed;
    this.typed = null;
    const isFresh = last?.after === store.view.state && performance.now() - last.time < JOIN_MS;
    if (isFresh && digit(last.text + key)) {
      this.write(verb, digit(last.text + key), last, last.before);
      return true;
    }
    if (!digit(key)) return false;
    const typed = { text: key, time: performance.now(), before: store.view.state, after: "" };
    this.write(verb, digit(key), typed);
    typed.after = store.view.state;
    this.typed = typed;
    return true;
  }

  /** The keys that choose and erase. */
  key(verb: Verb, key: string): boolean {
    if (erases(key) || key === "0" || key === ".") this.write(verb, 0);
    else if (key === " ") this.choose(toggled(this.chosen, this.page.board.cursor));
    else if (key === "Escape") this.choose([]);
    else return false;
    return true;
  }

  /** A key with Ctrl. */
  command(key: string): boolean {
    if (key.toLowerCase() !== "a") return false;
    this.choose([...this.page.store.view.givens.keys()]);
    return true;
  }

  layers(): { under: SVGElement; over: SVGElement } {
    const { view } = this.page.store;
    return { under: tint(view, "chosen", this.cells), over: outline(view, "chosen", this.cells) };
  }
}
