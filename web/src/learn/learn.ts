// Learn: reading order races fail-first on a copy of the puzzle, whose givens come and go.

import type { Cell, Digit, State, View } from "../../api";
import { edit, view } from "../../pkg/sudoku.js";
import type { Scene } from "../board/board";
import { cellAt, type Point } from "../board/geometry";
import { besideGivens, digits, tint } from "../board/layers";
import { byId, html, onClick, part } from "../dom";
import { erases } from "../entry";
import type { Mode, Page } from "../mode";
import { complain } from "../notice";
import { Search } from "../searches";
import { counted, grouped } from "../words";
import { chart, type Race } from "./chart";
import { clearReplay, showReplay } from "./replay";

/** For a race: each search has half. */
const SECONDS = 3;
/** The chart starts with this many races, on grids between the solution and the puzzle. */
const SAMPLES = 12;

const count = (grid: Digit[]): number => grid.filter(Boolean).length;

/** All cells, in an order that keeps any run of them spread over the grid. */
function scattered(cells: number): Cell[] {
  const key = (cell: Cell): number => (cell * cell * Math.SQRT2 + cell * Math.PI) % 1;
  return Array.from({ length: cells }, (_, cell) => cell).sort((a, b) => key(a) - key(b));
}

export class Learn implements Mode {
  private readonly racing = new Search();
  private readonly sampling = new Search();
  private readonly races = new Map<number, Race>();
  private puzzle: State | null = null;
  private copy: View;
  /** The digits that givens are taken from: a solution, once one is known. */
  private source: Digit[] = [];
  private pressed: Cell | undefined;

  constructor(private readonly page: Page) {
    this.copy = page.store.view;
    onClick("fewer", () => this.toggle(this.next(true)));
    onClick("more", () => this.toggle(this.next(false)));
    onClick("reset", () => page.store.experiment(page.store.view.state));
  }

  update(): void {
    const { view: puzzle, timeline } = this.page.store;
    this.page.store.showsExperiment = true;
    this.copy = timeline.now.experiment ? view(timeline.now.experiment) : puzzle;
    this.race().catch(complain);
    if (puzzle.state !== this.puzzle) this.sample(puzzle).catch(complain);
  }

  leave(): void {
    this.racing.cancel();
    this.sampling.cancel();
    this.puzzle = null;
    this.page.store.showsExperiment = false;
    clearReplay();
  }

  scene(): Scene {
    const [{ copy }, { givens }] = [this, this.page.store.view];
    const added = copy.givens.flatMap((digit, cell) => (digit && !givens[cell] ? [cell] : []));
    const removed = besideGivens(copy, givens);
    part("given-count").textContent = counted(count(copy.givens), "given");
    byId("reset", HTMLButtonElement).ariaDisabled = `${added.length + removed.length === 0}`;
    byId("fewer", HTMLButtonElement).ariaDisabled = `${this.next(true) === undefined}`;
    byId("more", HTMLButtonElement).ariaDisabled = `${this.next(false) === undefined}`;
    return {
      view: copy,
      under: [tint(copy, "placed", added)],
      over: [digits(copy, "gone", removed)],
      describe: (cell) => (givens[cell] ? "removed" : ""),
    };
  }

  press(point: Point): void {
    this.pressed = cellAt(point, this.copy.size) ?? undefined;
  }

  release(isCancelled: boolean): void {
    if (!isCancelled) this.toggle(this.pressed);
  }

  key({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey) return false;
    if (key !== " " && key !== "Enter" && !erases(key)) return false;
    this.toggle(this.page.board.cursor);
    return true;
  }

  /** The next given to remove or to add. Earlier changes are taken back first. */
  private next(removes: boolean): Cell | undefined {
    const [now, { givens }] = [this.copy.givens, this.page.store.view];
    const order = removes ? scattered(now.length).reverse() : scattered(now.length);
    const able = order.filter((cell) => (removes ? now[cell] : !now[cell] && this.source[cell]));
    return able.find((cell) => now[cell] !== givens[cell]) ?? able[0];
  }

  private toggle(cell: Cell | undefined): void {
    if (cell === undefined) return;
    const digit = this.copy.givens[cell] ? 0 : (this.source[cell] ?? 0);
    this.page.store.experiment(edit(this.copy.state, { do: "give", cells: [cell], digit }).state);
  }

  private async race(): Promise<void> {
    part("replay").setAttribute("aria-busy", "true");
    // The last counts belong to other givens.
    for (const total of part("tries").querySelectorAll("b")) total.textContent = "…";
    const replay = await this.racing.run("replay", [this.copy.state, SECONDS]);
    const rows = replay.searches.map(({ name, tries, finished }, order) => {
      const total = html("b", {}, grouped(tries) + (finished ? "" : "+"));
      return html("p", { class: `order-${order}` }, html("span", {}, name), total, " tries");
    });
    part("tries").replaceChildren(...rows);
    this.plot(this.copy, replay.searches);
    showReplay(replay.html);
  }

  private async sample(puzzle: View): Promise<void> {
    this.puzzle = puzzle.state;
    this.source = puzzle.givens;
    this.races.clear();
    part("chart").replaceChildren(chart(this.races, puzzle.givens.length, count(this.copy.givens)));
    const { solution } = await this.sampling.run("solve", [puzzle.state, SECONDS]);
    if (!solution) return;
    this.source = solution;
    this.page.redraw();
    const blanks = scattered(solution.length).filter((cell) => !puzzle.givens[cell]);
    const step = Math.ceil(blanks.length / SAMPLES);
    const samples: View[] = [];
    let fuller = puzzle;
    for (const [place, cell] of blanks.slice(0, -1).entries()) {
      fuller = edit(fuller.state, { do: "give", cells: [cell], digit: solution[cell] ?? 0 });
      if ((place + 1) % step === 0) samples.unshift(fuller);
      // A large grid has hundreds of these edits, and keys must get through between them.
      await new Promise((resolve) => setTimeout(resolve));
      if (this.puzzle !== puzzle.state) return;
    }
    for (const sample of samples) {
      const { searches } = await this.sampling.run("replay", [sample.state, SECONDS / 4]);
      if (!this.races.has(count(sample.givens))) this.plot(sample, searches);
    }
  }

  private plot({ givens }: View, race: Race): void {
    this.races.set(count(givens), race);
    part("chart").replaceChildren(chart(this.races, givens.length, count(this.copy.givens)));
  }
}
