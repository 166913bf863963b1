// The card for the tool in hand: what its clue means, how to draw it, and its fields.

import type { Field, Kind } from "../../api";
import { button, html, onClick, part } from "../dom";
import type { Page } from "../mode";
import { explain } from "../problem";
import { capital, sentence } from "../words";
import { takesCorner, takesTwo } from "./draft";
import type { Pen } from "./pen";

const HOW: Record<Kind["gesture"], string> = {
  area: "Drag over its cells, or tap them one by one.",
  line: "Drag along it from its start, or tap its cells in order.",
  list: "Tap its cells in order.",
  pair: "Tap the edge between two cells, or drag from one to the other.",
  side: "Tap an arrow beside the grid.",
  diagonal: "Tap an arrow beside the grid.",
  values: "It holds over the whole grid.",
  clues: "Tick the clues that it is made of.",
  grid: "",
};
const AT_CORNER = "Tap a corner where four cells meet, or drag over its cells.";

export class Editor {
  private pen: Pen | null = null;
  private fields: { field: Field; input: HTMLInputElement; pick: HTMLElement | null }[] = [];

  constructor(private readonly page: Page) {
    const act = (id: string, action: (pen: Pen) => void): void =>
      onClick(id, () => {
        if (this.pen) action(this.pen);
        page.board.focus();
        page.redraw();
      });
    act("clue-done", (pen) => pen.finish());
    act("clue-remove", (pen) => pen.remove());
    act("clue-reshape", (pen) => {
      if (pen.draft) pen.draft.isOpen = true;
      pen.picking = null;
    });
  }

  /** Shows the card for a tool, or for givens. */
  open(pen: Pen | null): void {
    this.pen = pen;
    this.fields = [];
    for (const id of ["restricting", "grid-actions"]) part(id).hidden = pen !== null;
    part("tool-name").textContent = pen ? capital(pen.kind.noun) : "Givens";
    part("fields").replaceChildren(...(pen?.kind.fields.map((it) => this.field(pen, it)) ?? []));
    this.listMembers();
  }

  /** For a clue that is made of others: the puzzle's clues, to choose from. */
  listMembers(): void {
    const { store } = this.page;
    const kind = this.pen?.kind;
    if (kind?.gesture !== "clues") return;
    const boxes = store.view.clues.map(() => html("input", { type: "checkbox" }));
    const labels = store.view.clues.map(({ name }, place) =>
      html("label", { class: "tick" }, boxes[place] ?? "", capital(name)),
    );
    const group = (): void => {
      const clues = boxes.flatMap((box, place) => (box.checked ? [place] : []));
      store.apply({ do: "group", kind: kind.name, clues });
      this.page.board.focus();
    };
    part("fields").replaceChildren(...labels, button({}, group, "Group them"));
  }

  refresh(): void {
    const [pen, draft] = [this.pen, this.pen?.draft];
    for (const { field, input, pick } of this.fields) {
      const text = pen?.values[field.name] ?? "";
      if (input.value !== text) input.value = text;
      input.classList.toggle("aimed", draft?.field === field);
      pick?.setAttribute("aria-pressed", `${pen?.picking === field.name}`);
    }
    part("clue-actions").hidden = !draft;
    part("clue-reshape").hidden =
      !draft || draft.isOpen || takesTwo(draft.kind) || draft.kind.gesture === "values";
    const [text, words] = [part("tool-text"), this.words()];
    text.classList.toggle("bad", this.isRefused());
    // It is read aloud when it changes.
    if (text.textContent !== words.map((it) => it.textContent).join(""))
      text.replaceChildren(...words);
  }

  /** Whether the draft is at fault, and not merely unfinished. */
  private isRefused(): boolean {
    const draft = this.pen?.draft;
    if (!draft?.problem || this.pen?.isDown || this.missing()) return false;
    return draft.cells.length !== 1 || !draft.isOpen;
  }

  private missing(): Field | undefined {
    return this.pen?.kind.fields.find(({ name, optional }) => !optional && !this.pen?.values[name]);
  }

  private words(): HTMLElement[] {
    const line = (text: string): HTMLElement[] => [html("p", {}, text)];
    const [pen, draft, missing] = [this.pen, this.pen?.draft, this.missing()];
    if (!pen) return line("Choose cells and type a digit, or pick a clue and draw it on the grid.");
    if (pen.picking) return line(`Tap or drag over the cells of its ${pen.picking}, in order.`);
    const how = takesCorner(pen.kind) ? AT_CORNER : HOW[pen.kind.gesture];
    if (!draft) return line(`${how} For example: ${pen.kind.about}.`);
    if (missing) return line(`Now give its ${missing.name}.`);
    if (this.isRefused()) return explain(draft.problem);
    const clue = this.page.store.view.clues[draft.place];
    if (!clue || draft.problem) return line("Go on to its next cell.");
    return line(sentence(`${clue.name}: ${clue.demand}`));
  }

  private field(pen: Pen, field: Field): HTMLElement {
    const { name, holds, example } = field;
    const input = html("input", {
      name,
      class: holds,
      placeholder: example && `e.g. ${example}`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    input.addEventListener("input", () => {
      pen.set(name, input.value);
      this.page.redraw();
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter" && key !== "Escape") return;
      if (key === "Escape" || !pen.draft?.problem) pen.finish();
      this.page.board.focus();
      this.page.redraw();
    });
    const togglePicking = (): void => {
      pen.picking = pen.picking === name ? null : name;
      this.page.board.focus();
      this.page.redraw();
    };
    const pick = holds === "cells" ? button({}, togglePicking, "Pick") : null;
    pick?.setAttribute("aria-label", `Pick its ${name} on the grid`);
    this.fields.push({ field, input, pick });
    return html("div", { class: "field" }, html("label", {}, capital(name), input), pick ?? "");
  }
}
