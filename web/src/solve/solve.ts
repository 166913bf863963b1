// Solve: a player's digits and pencil marks, with clashes and hints.

import type { Cell, Digit, Verdict, View } from "../../api";
import { edit } from "../../pkg/sudoku.js";
import type { Scene } from "../board/board";
import { cellName, type Point } from "../board/geometry";
import { besideGivens, digits, marks, pairs, tint } from "../board/layers";
import { html, onClick, part } from "../dom";
import { Entry } from "../entry";
import { Keypad } from "../keypad";
import type { Mode, Page } from "../mode";
import { complain, notify } from "../notice";
import { Search } from "../searches";
import { counted, sentence } from "../words";
import { Hints } from "./hints";
import { showRules } from "./rules";

const SECONDS = 60;
const MOST_FAULTS = 3;
const VERDICTS: Record<Verdict["status"], string> = {
  none: "This puzzle has no solution. Set shows the clues that clash.",
  unique: "This is the only solution. Undo takes it back.",
  multiple: "This is one of several solutions. Undo takes it back.",
  unknown: "No solution was settled on.",
};

const shown = (view: View): Digit[] =>
  view.givens.map((given, cell) => given || (view.entered[cell] ?? 0));

export class Solve implements Mode {
  private readonly entry: Entry;
  private readonly hints: Hints;
  private readonly keypad: Keypad;
  private readonly search = new Search();
  private isPencil = false;

  constructor(private readonly page: Page) {
    this.entry = new Entry(page);
    this.hints = new Hints(page);
    this.keypad = new Keypad(
      part("solve-keys"),
      (place) => this.entry.write(this.isPencil ? "mark" : "enter", place + 1),
      () => this.entry.write("enter", 0),
    );
    onClick("pen", () => this.usePencil(false));
    onClick("pencil", () => this.usePencil(true));
    onClick("fill-marks", () => page.store.apply({ do: "fill-marks" }));
    onClick("restart", () => page.store.apply({ do: "restart" }));
    onClick("reveal", () => this.reveal().catch(complain));
  }

  update(): void {
    this.leave();
    const { view } = this.page.store;
    const grid = shown(view);
    const isSpent = (place: number): boolean =>
      grid.filter((digit) => digit === place + 1).length >= view.size;
    this.keypad.show(view.symbols, isSpent);

    const faults = view.faults.slice(0, MOST_FAULTS).map(({ text }) => sentence(text));
    if (view.faults.length > MOST_FAULTS)
      faults.push(`And ${view.faults.length - MOST_FAULTS} more.`);
    const left = `${counted(grid.filter((digit) => !digit).length, "cell")} to go.`;
    const lines = faults.length ? faults : [view.solved ? "Solved. Well done!" : left];
    part("progress").replaceChildren(...lines.map((line) => html("p", {}, line)));
    part("progress").className = faults.length ? "bad" : view.solved ? "good" : "quiet";
  }

  leave(): void {
    this.hints.clear();
    this.search.cancel();
    part("reveal").removeAttribute("aria-busy");
  }

  scene(): Scene {
    const { view } = this.page.store;
    const [grid, selected] = [shown(view), this.entry.cells];
    const only = selected.length === 1 ? selected[0] : undefined;
    const digit = only === undefined ? 0 : grid[only];
    showRules(view, only);
    part("place").textContent = only === undefined ? "" : cellName(only, view.size);
    const alike = grid.flatMap((other, cell) => (digit && other === digit ? [cell] : []));
    const clashing = view.faults.flatMap((fault) => fault.cells);
    const isBlank = ([cell]: [Cell, Digit]): boolean => !grid[cell] && !this.hints.covers(cell);
    const allowed = view.allowed.map((list, cell) => (view.marks[cell]?.length ? [] : list));
    const [chosen, hint] = [this.entry.layers(), this.hints.layers()];
    const words = (list: Digit[]): string => list.map((it) => view.symbols[it - 1]).join(" ");
    return {
      view,
      selected,
      under: [
        tint(view, "alike", alike),
        chosen.under,
        ...hint.under,
        tint(view, "clash", clashing),
      ],
      over: [
        marks(view, "allowed", pairs(allowed).filter(isBlank), true),
        marks(view, "noted", pairs(view.marks).filter(isBlank)),
        digits(view, view.solved ? "placed" : "own", besideGivens(view, view.entered)),
        ...hint.over,
        chosen.over,
      ],
      describe: (cell) => {
        const [own, noted = []] = [grid[cell], view.marks[cell]];
        if (own) return words([own]) + (clashing.includes(cell) ? ", clashes" : "");
        return noted.length ? `marks ${words(noted)}` : "";
      },
    };
  }

  press(point: Point, adds: boolean): void {
    this.entry.press(point, adds);
  }

  drag(cell: Cell): void {
    this.entry.drag(cell);
  }

  moved(from: Cell, adds: boolean): void {
    this.entry.moved(from, adds);
  }

  key({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [usual, other] = this.isPencil
      ? (["mark", "enter"] as const)
      : (["enter", "mark"] as const);
    // Some layouts need Shift for a digit. Only where it makes something else does it swap tools.
    const plain = /^\d$/.test(key) ? key : (/^Digit(\d)$/.exec(code)?.[1] ?? key);
    const swaps = shiftKey && !/^\d$/.test(key);
    if (ctrlKey || metaKey) {
      // Other programs mark with Ctrl and a digit. Letters stay the browser's.
      return /^\d$/.test(plain) ? this.entry.type("mark", plain) : this.entry.command(key);
    }
    if (this.entry.type(swaps ? other : usual, plain) || this.entry.key("enter", key)) return true;
    if (key.toLowerCase() === "p") this.usePencil(!this.isPencil);
    else if (key.toLowerCase() === "h") this.hints.advance();
    else return false;
    return true;
  }

  private usePencil(isPencil: boolean): void {
    this.isPencil = isPencil;
    part("pen").setAttribute("aria-pressed", `${!isPencil}`);
    part("pencil").setAttribute("aria-pressed", `${isPencil}`);
    part("solve-keys").classList.toggle("small", isPencil);
  }

  private async reveal(): Promise<void> {
    const { store } = this.page;
    part("reveal").setAttribute("aria-busy", "true");
    const { status, solution, doubt } = await this.search
      .run("solve", [store.view.state, SECONDS])
      .finally(() => part("reveal").removeAttribute("aria-busy"));
    if (solution) {
      let next = edit(store.view.state, { do: "restart" });
      for (let digit = 1; digit <= next.size; digit++) {
        const cells = solution.flatMap((other, cell) => (other === digit ? [cell] : []));
        next = edit(next.state, { do: "enter", cells, digit });
      }
      store.commit(next);
    }
    const lines = [VERDICTS[status], ...(doubt ? [sentence(doubt)] : [])];
    notify(solution ? "plain" : "bad", ...lines.map((line) => html("p", {}, line)));
  }
}
