// What the solver finds after each edit: the verdict first, and then the true candidates, the clues
// that clash, or the rating and the clues that are redundant.

import type { Cell, Digit, Finding, State, Statement, Verdict } from "../../api";
import { besideGivens, digits, lit, marks, pairs, tint } from "../board/layers";
import { byId, html, part, svg } from "../dom";
import type { Page } from "../mode";
import { explain } from "../problem";
import { Search } from "../searches";
import { capital, counted, label, sentence } from "../words";

const SECONDS = 600;
/** The last findings stay this long, so that a quick answer replaces them with no flicker. */
const STALE_MS = 150;

const HEADINGS: Record<Verdict["status"], string> = {
  none: "No solution",
  unique: "One solution",
  multiple: "Several solutions",
  unknown: "No verdict",
};

type Findings = { [F in Finding as F["is"]]?: F };

interface Layers {
  size: number;
  under: SVGElement;
  over: SVGElement;
}

const givensOf = (statements: Statement[]): Cell[] =>
  statements.flatMap(({ clue, cells }) => (clue === null ? cells : []));

export class Analysis {
  private readonly search = new Search();
  private readonly showsDigits = byId("show-candidates", HTMLInputElement);
  private state: State | null = null;
  private found: Findings = {};
  /** What is drawn: `found`, or for a moment, the findings before it. */
  private drawn: Findings = {};
  private made: Layers | null = null;
  private stale: number | undefined;
  private isRunning = false;
  private began = 0;

  constructor(private readonly page: Page) {
    this.showsDigits.addEventListener("change", () => this.draw());
  }

  /** Starts on the puzzle as it stands, unless that is under way. */
  async follow(): Promise<void> {
    const { state } = this.page.store.view;
    if (state === this.state) return;
    this.stop();
    this.state = state;
    this.isRunning = true;
    this.began = performance.now();
    const report = (finding: Finding): void => {
      Object.assign(this.found, { [finding.is]: finding });
      if (finding.is === "verdict") {
        const { elapsed } = this;
        const time =
          elapsed < 1000 ? `${Math.ceil(elapsed)} ms` : `${(elapsed / 1000).toFixed(1)} s`;
        part("verdict-time").textContent = time;
      }
      this.say();
      if (finding.is !== "verdict" || finding.status !== "multiple") this.draw();
    };
    try {
      await this.search.run("analyse", [state, SECONDS], report);
      this.isRunning = false;
      this.say();
    } catch (thrown) {
      this.isRunning = false;
      this.head("unknown", HEADINGS.unknown);
      part("verdict-text").replaceChildren(...explain(thrown));
    }
    this.draw();
  }

  /** Forgets a puzzle that has changed. */
  stop(): void {
    this.search.cancel();
    this.state = null;
    this.found = {};
    Object.assign(part("verdict").dataset, { status: "searching", running: "true" });
    clearTimeout(this.stale);
    this.stale = setTimeout(() => {
      this.say();
      this.draw();
    }, STALE_MS);
  }

  get isCurrent(): boolean {
    return this.state === this.page.store.view.state;
  }

  /** A word for a clue that the findings name. */
  remark(clue: number): string {
    const names = (finding?: { statements: Statement[] }): boolean =>
      finding?.statements.some((statement) => statement.clue === clue) ?? false;
    return names(this.found.conflict) ? "clashes" : names(this.found.redundant) ? "redundant" : "";
  }

  describe(cell: Cell): string {
    const { verdict, candidates } = this.found;
    const only = verdict?.status === "unique" ? verdict.solution?.slice(cell, cell + 1) : undefined;
    const list = only ?? candidates?.proved[cell] ?? [];
    const symbols = list.map((digit) => this.page.store.view.symbols[digit - 1]);
    return symbols.length ? `can be ${symbols.join(" ")}` : "";
  }

  /** They are made once for each finding, as a blank grid has hundreds of candidates. */
  layers(): Layers {
    const { size } = this.page.store.view;
    if (this.made?.size !== size) {
      const { under, over } = this.makeLayers();
      this.made = { size, under: svg("g", {}, ...under), over: svg("g", {}, ...over) };
    }
    return this.made;
  }

  /** Milliseconds since the search began. */
  private get elapsed(): number {
    return performance.now() - this.began;
  }

  private makeLayers(): { under: SVGElement[]; over: SVGElement[] } {
    const { view } = this.page.store;
    const { verdict, candidates, conflict, redundant } = this.drawn;
    const [under, over]: [SVGElement[], SVGElement[]] = [[], []];
    for (const [style, finding] of [
      ["clash", conflict],
      ["spare", redundant],
    ] as const) {
      if (!finding) continue;
      under.push(tint(view, style, givensOf(finding.statements)));
      under.push(lit(style, finding.svg));
    }
    if (!this.showsDigits.checked) return { under, over };
    if (verdict?.status === "unique" && verdict.solution?.length === view.givens.length) {
      over.push(digits(view, "forced", besideGivens(view, verdict.solution)));
    } else if (candidates?.proved.length === view.givens.length) {
      const { proved, open } = candidates;
      const forced = proved.map((list, cell) =>
        list.length === 1 && !open[cell]?.length ? (list[0] ?? 0) : 0,
      );
      const isFree = ([cell]: [Cell, Digit]): boolean => !forced[cell] && !view.givens[cell];
      const takesAny = ([cell]: [Cell, Digit]): boolean => proved[cell]?.length === view.size;
      over.push(
        marks(view, "open", pairs(open).filter(isFree)),
        marks(
          view,
          "proved",
          pairs(proved).filter((it) => isFree(it) && !takesAny(it)),
        ),
        marks(view, "proved any", pairs(proved).filter(takesAny)),
        digits(view, "forced", besideGivens(view, forced)),
      );
    }
    return { under, over };
  }

  private draw(): void {
    clearTimeout(this.stale);
    this.drawn = this.found;
    this.made = null;
    this.page.redraw();
  }

  private head(status: string, heading: string): void {
    part("verdict").dataset.status = status;
    part("verdict").dataset.running = `${this.isRunning}`;
    if (part("verdict-name").textContent !== heading) part("verdict-name").textContent = heading;
  }

  private say(): void {
    const { verdict } = this.found;
    this.head(verdict?.status ?? "searching", verdict ? HEADINGS[verdict.status] : "Searching…");
    if (!verdict) part("verdict-time").textContent = "";
    const lines = verdict ? [...this.details(verdict), sentence(verdict.doubt ?? "")] : [];
    part("verdict-text").replaceChildren(...lines.filter(Boolean).map((it) => html("p", {}, it)));
  }

  private details({ status }: Verdict): string[] {
    const { candidates, conflict, rating, redundant } = this.found;
    const pending = (job: string): string =>
      this.isRunning ? `Finding ${job}…` : `There was not time to find ${job}.`;
    if (status === "none") return [conflict ? sentence(conflict.text) : pending("what clashes")];
    if (status === "multiple") {
      if (!candidates?.done) return [pending("the true candidates")];
      const free = candidates.proved.filter((list) => list.length > 1).length;
      return [`${counted(free, "cell")} can still vary. Each small digit is in some solution.`];
    }
    if (status !== "unique") return [];
    // A review that ends early with no rating has run out of strategies, and not of time.
    const isStuck = !this.isRunning && this.elapsed < SECONDS * 1000;
    const unrated = isStuck ? "No rating: the strategies cannot finish it." : pending("its rating");
    const rated = rating ? wordRating(rating) : unrated;
    if (!redundant) return [rated, pending("what is redundant")];
    const open = redundant.undecided.length;
    const unsure = this.isRunning ? "still to check" : "could not be settled in time";
    return [rated, wordRedundant(redundant), open ? `${counted(open, "clue")} ${unsure}.` : ""];
  }
}

function wordRating({ level, rating, hardest }: Required<Findings>["rating"]): string {
  return `${capital(level)}, rated ${rating}${hardest ? ` (${label(hardest)})` : ""}.`;
}

function wordRedundant({ statements, undecided }: Required<Findings>["redundant"]): string {
  if (statements.length === 0) return undecided.length ? "" : "Every clue is needed.";
  if (statements.length === 1) return "The clue in amber is redundant.";
  return `${statements.length} clues, in amber, are each redundant.`;
}
