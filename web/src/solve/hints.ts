// A hint in stages: where to look, the strategy, and then each of its steps drawn on the grid.

import type { Cell, Digit, Hint, Step } from "../../api";
import { view } from "../../pkg/sudoku.js";
import { digits, marks, outline, pairs, tint } from "../board/layers";
import { html, onClick, part } from "../dom";
import type { Page } from "../mode";
import { explain } from "../problem";
import { Search } from "../searches";
import { label, sentence } from "../words";

type Route = Extract<Hint, { status: "step" }>;

const SECONDS = 20;
/** What the button offers until the first step is drawn. */
const OFFERS = ["Give me a hint", "Which strategy?", "Show the step"];

export class Hints {
  private readonly search = new Search();
  private hint: Hint | null = null;
  /** How many stages are on show. Each step is one. */
  private stage = 0;
  private isLooking = false;

  constructor(private readonly page: Page) {
    onClick("hint", () => this.advance());
  }

  clear(): void {
    this.search.cancel();
    this.hint = null;
    this.stage = 0;
    this.isLooking = false;
    this.say();
  }

  async advance(): Promise<void> {
    const { store, redraw } = this.page;
    // An impatient second press must not start the search again.
    if (this.isLooking) return;
    if (!this.route) {
      this.isLooking = true;
      this.say(html("p", { class: "quiet" }, "Looking…"));
      try {
        this.hint = await this.search.run("hint", [store.view.state, SECONDS]);
      } catch (thrown) {
        return this.say(...explain(thrown));
      } finally {
        this.isLooking = false;
      }
      if (this.hint.status !== "step") this.say(html("p", {}, sentence(this.hint.text)));
    }
    if (this.route && this.isAtEnd) store.commit(view(this.route.next));
    else if (this.route) {
      this.stage += 1;
      this.say(this.stages(this.route));
    }
    redraw();
    part("hint-text").scrollIntoView({ block: "nearest" });
  }

  /** Whether the hint stands in for the player's marks in this cell. */
  covers(cell: Cell): boolean {
    const step = this.drawn.at(-1);
    return step !== undefined && (Boolean(this.route?.candidates) || fills(step, cell));
  }

  layers(): { under: SVGElement[]; over: SVGElement[] } {
    const [{ view }, hint, step] = [this.page.store, this.hint, this.drawn.at(-1)];
    if (!hint) return { under: [], over: [] };
    if (hint.status !== "step") return { under: [tint(view, "clash", hint.cells)], over: [] };
    if (!step) {
      const { cells } = hint.look;
      return { under: [tint(view, "look", cells)], over: [outline(view, "look", cells)] };
    }
    const gone = new Set(this.drawn.flatMap(({ removed }) => removed.map(String)));
    const isOpen = ([cell]: [Cell, Digit]): boolean =>
      !view.givens[cell] && !view.entered[cell] && !fills(step, cell);
    const left = pairs(hint.candidates ?? []).filter((it) => isOpen(it) && !gone.has(String(it)));
    const filled = step.placed.map(([cell]) => cell);
    const pattern = step.pattern.filter((cell) => !fills(step, cell));
    return {
      under: [tint(view, "look", pattern), tint(view, "placed", filled)],
      over: [
        outline(view, "look", step.blockers),
        marks(view, "noted", left),
        marks(view, "removed", step.removed.filter(isOpen), true),
        digits(view, "placed", step.placed),
        outline(view, "placed", filled),
      ],
    };
  }

  private get route(): Route | null {
    return this.hint?.status === "step" ? this.hint : null;
  }

  /** The steps that have been shown. The last of them is on the grid. */
  private get drawn(): Step[] {
    return this.route?.steps.slice(0, Math.max(0, this.stage - OFFERS.length + 1)) ?? [];
  }

  private get isAtEnd(): boolean {
    return this.drawn.length === this.route?.steps.length;
  }

  private stages({ look, strategy, rating, steps }: Route): HTMLElement {
    const step = this.drawn.at(-1);
    const heading = `${label(step?.strategy ?? "")}, step ${this.drawn.length} of ${steps.length}. `;
    const stages = [
      [look.text],
      [html("b", {}, label(strategy)), html("span", { class: "quiet" }, `, rated ${rating}`)],
      [steps.length > 1 ? html("b", {}, heading) : "", step?.text ?? ""],
    ];
    const items = stages.slice(0, this.stage).map((parts) => html("li", {}, ...parts));
    return html("ol", { class: "stages" }, ...items);
  }

  private say(...parts: HTMLElement[]): void {
    part("hint-text").replaceChildren(...parts);
    part("hint-offer").textContent = OFFERS[this.stage] ?? (this.isAtEnd ? "Play it" : "Next step");
  }
}

function fills({ placed }: Step, cell: Cell): boolean {
  return placed.some(([at]) => at === cell);
}
