// A hint in three stages: where to look, the strategy, and the step drawn on the grid.

import type { Hint } from "../../api";
import { view } from "../../pkg/sudoku.js";
import { digits, marks, outline, pairs, tint } from "../board/layers";
import { html, onClick, part } from "../dom";
import type { Page } from "../mode";
import { explain } from "../problem";
import { Search } from "../searches";
import { label, sentence } from "../words";

const SECONDS = 20;
/** What the button offers at each stage. */
const OFFERS = ["Give me a hint", "Which strategy?", "Show the step", "Play it"];
const DRAWN = 3;

export class Hints {
  private readonly search = new Search();
  private hint: Hint | null = null;
  private stage = 0;

  constructor(private readonly page: Page) {
    onClick("hint", () => this.advance());
  }

  clear(): void {
    this.search.cancel();
    this.hint = null;
    this.stage = 0;
    this.say();
  }

  async advance(): Promise<void> {
    const { store, redraw } = this.page;
    if (this.hint?.status !== "step") {
      this.say(html("p", { class: "quiet" }, "Looking…"));
      try {
        this.hint = await this.search.run("hint", [store.view.state, SECONDS]);
      } catch (thrown) {
        return this.say(...explain(thrown));
      }
    }
    if (this.hint.status !== "step") this.say(html("p", {}, sentence(this.hint.text)));
    else if (this.stage === DRAWN) store.commit(view(this.hint.next));
    else {
      const { look, strategy, rating, steps } = this.hint;
      const named = [
        html("b", {}, label(strategy)),
        html("span", { class: "quiet" }, ` rated ${rating}`),
      ];
      const lines = steps.map((step) =>
        html(
          "p",
          {},
          steps.length > 1 ? html("b", {}, `${label(step.strategy)}. `) : "",
          step.text,
        ),
      );
      const stages = [
        html("li", {}, look.text),
        html("li", {}, ...named),
        html("li", {}, ...lines),
      ];
      this.stage += 1;
      this.say(html("ol", { class: "stages" }, ...stages.slice(0, this.stage)));
    }
    redraw();
  }

  /** Whether the step's own candidates stand in for the player's marks. */
  get hasMarks(): boolean {
    return this.stage === DRAWN && this.hint?.status === "step" && this.hint.candidates !== null;
  }

  /** Whether the step writes a digit in this cell. */
  fills(cell: number): boolean {
    if (this.stage !== DRAWN || this.hint?.status !== "step") return false;
    return this.hint.placed.some(([at]) => at === cell);
  }

  layers(): { under: SVGElement[]; over: SVGElement[] } {
    const [{ view }, hint] = [this.page.store, this.hint];
    if (!hint) return { under: [], over: [] };
    if (hint.status !== "step") return { under: [tint(view, "clash", hint.cells)], over: [] };
    if (this.stage < DRAWN) {
      const { cells } = hint.look;
      return { under: [tint(view, "look", cells)], over: [outline(view, "look", cells)] };
    }
    const isOpen = ([cell]: [number, number]): boolean =>
      !view.givens[cell] && !view.entered[cell] && !this.fills(cell);
    const filled = hint.placed.map(([cell]) => cell);
    return {
      under: [
        tint(
          view,
          "look",
          hint.pattern.filter((cell) => !this.fills(cell)),
        ),
        tint(view, "placed", filled),
      ],
      over: [
        marks(view, "noted", pairs(hint.candidates ?? []).filter(isOpen)),
        marks(view, "removed", hint.removed.filter(isOpen), true),
        digits(view, "placed", hint.placed),
        outline(view, "placed", filled),
      ],
    };
  }

  private say(...parts: HTMLElement[]): void {
    part("hint-text").replaceChildren(...parts);
    part("hint-offer").textContent = OFFERS[this.stage] ?? "";
  }
}
