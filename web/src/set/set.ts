// Set: givens and clues, with the solver's findings after every edit.

import type { Cell, Kind } from "../../api";
import { blank, kinds } from "../../pkg/sudoku.js";
import type { Scene } from "../board/board";
import { type Point, slots } from "../board/geometry";
import { arrows, marks, outline, pairs, tint } from "../board/layers";
import { byId, onClick, part } from "../dom";
import { Entry, erases } from "../entry";
import { Keypad } from "../keypad";
import type { Mode, Page } from "../mode";
import { Analysis } from "./analysis";
import { ClueList } from "./clues";
import { isOutside, typedField } from "./draft";
import { Editor } from "./editor";
import { Palette } from "./palette";
import { Pen } from "./pen";

const NUMERALS = [..."1234567890"];

export class SetMode implements Mode {
  private readonly kinds = kinds();
  private readonly entry: Entry;
  private readonly analysis: Analysis;
  private readonly editor: Editor;
  private readonly palette: Palette;
  private readonly list: ClueList;
  private readonly keypad: Keypad;
  /** The tool in hand. With none, a pointer chooses cells for givens. */
  private pen: Pen | null = null;

  constructor(private readonly page: Page) {
    this.entry = new Entry(page);
    this.analysis = new Analysis(page);
    this.editor = new Editor(page);
    this.palette = new Palette(this.kinds, page, (kind) => this.take(kind));
    this.list = new ClueList(page, (clue) => this.resume(clue));
    const press = (place: number): void => {
      if (this.pen?.draft?.field) this.pen.draft.type(NUMERALS[place] ?? "");
      else this.entry.write(this.verb, place + 1);
      page.redraw();
    };
    const erase = (): void => {
      this.erase("Backspace");
      page.redraw();
    };
    this.keypad = new Keypad(part("set-keys"), press, erase);
    this.editor.open(null);
    onClick("clear", () => page.store.commit(blank(page.store.view.size)));
  }

  update(): void {
    if (this.pen?.draft && this.pen.draft.state !== this.page.store.view.state) this.pen.finish();
    // Each cell of a drag is an edit, and only the last is worth a search.
    if (!this.pen?.isDown) this.analysis.follow();
    else if (!this.analysis.isCurrent) this.analysis.stop();
    this.palette.refresh();
    this.editor.listMembers();
    this.list.update();
  }

  leave(): void {
    this.pen?.finish();
    this.analysis.stop();
  }

  scene(): Scene {
    const { view } = this.page.store;
    const [pen, draft] = [this.pen, this.pen?.draft];
    const place = draft?.place ?? -1;
    this.editor.refresh();
    this.list.annotate(place, (clue) => this.analysis.remark(clue));
    this.keypad.show(pen ? NUMERALS : view.symbols);
    part("set-keys").hidden = pen !== null && !typedField(pen.kind);
    part("set-keys").inert = pen !== null && !draft;

    const selected = draft ? (view.clues[place] ?? draft).cells : this.entry.cells;
    const outside =
      pen && isOutside(pen.kind) ? slots(view.size, pen.kind.gesture === "diagonal") : [];
    const free = outside.filter(({ cells }) =>
      view.clues.every(
        (clue) => clue.kind !== pen?.kind.name || cells.some((it, at) => clue.cells[at] !== it),
      ),
    );
    const found = this.analysis.layers();
    const allowed = pairs(view.allowed).filter(([cell]) => !view.givens[cell]);
    return {
      view,
      selected,
      hasMargin: outside.length > 0,
      under: [found.under, tint(view, "chosen", selected)],
      over: [
        marks(view, "allowed", allowed, true),
        found.over,
        arrows(free),
        outline(view, draft && place < 0 ? "chosen unfinished" : "chosen", selected),
      ],
      describe: (cell) => this.analysis.describe(cell),
    };
  }

  press(point: Point, adds: boolean): void {
    if (this.drawing) this.entry.choose([]);
    (this.drawing ?? this.entry).press(point, adds);
  }

  drag(cell: Cell): void {
    (this.drawing ?? this.entry).drag(cell);
  }

  release(isCancelled: boolean): void {
    this.drawing?.release(isCancelled);
    this.analysis.follow();
  }

  moved(from: Cell, adds: boolean): void {
    if (this.drawing) this.entry.choose([]);
    else this.entry.moved(from, adds);
    if (adds) this.drawing?.stride(from, this.page.board.cursor);
  }

  key({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey) return !this.pen && this.entry.command(key);
    const [pen, draft] = [this.drawing, this.pen?.draft];
    if (draft?.field && NUMERALS.includes(key)) draft.type(key);
    else if (erases(key)) this.erase(key);
    else if (pen && key === " ") pen.tap(this.page.board.cursor);
    else if (draft && key === "Enter" && draft.problem)
      part("fields").querySelector("input")?.focus();
    else if (draft && (key === "Enter" || key === "Escape")) this.pen?.finish();
    else if (this.pen && key === "Escape") this.take(null);
    else if (key === "/") part("find-rule").focus();
    else return this.entry.type(this.verb, key) || this.entry.key("give", key);
    return true;
  }

  private get verb(): "give" | "allow" {
    return !this.pen && byId("restrict", HTMLInputElement).checked ? "allow" : "give";
  }

  /** The tool in hand, if it is drawn on cells. */
  private get drawing(): Pen | null {
    const gesture = this.pen?.kind.gesture;
    return (gesture === "values" && !this.pen?.picking) || gesture === "clues" ? null : this.pen;
  }

  private erase(key: string): void {
    const draft = this.pen?.draft;
    if (!draft) this.entry.write(this.verb, 0);
    else if (key === "Delete" || !draft.backspace()) this.pen?.remove();
  }

  private take(kind: Kind | null, clue?: number): void {
    this.pen = kind && new Pen(this.page, kind);
    if (clue !== undefined) this.pen?.resume(clue);
    this.entry.choose([]);
    this.palette.show(kind);
    this.editor.open(this.pen);
    this.page.redraw();
  }

  /** Takes up a clue from the list. One with nothing to change only shows its cells. */
  private resume(place: number): void {
    const clue = this.page.store.view.clues[place];
    const kind = this.kinds.find(({ name }) => name === clue?.kind);
    if (kind && kind.gesture !== "grid" && kind.gesture !== "clues") this.take(kind, place);
    else {
      this.take(null);
      this.entry.choose(clue?.cells ?? []);
      this.page.redraw();
    }
    this.page.board.element.focus();
  }
}
