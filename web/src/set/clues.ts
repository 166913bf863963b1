// The list of a puzzle's clues, and its title, author and notes.

import { button, byId, html, icon, part } from "../dom";
import type { Page } from "../mode";
import { capital } from "../words";

export class ClueList {
  private readonly words = {
    title: byId("set-title", HTMLInputElement),
    author: byId("set-author", HTMLInputElement),
    notes: byId("set-notes", HTMLTextAreaElement),
  };

  constructor(
    private readonly page: Page,
    private readonly choose: (clue: number) => void,
  ) {
    const { title, author, notes } = this.words;
    for (const field of [title, author, notes]) {
      field.addEventListener("input", () => {
        const words = { title: title.value, author: author.value, notes: notes.value };
        page.store.apply({ do: "describe", ...words }, field);
      });
    }
  }

  update(): void {
    const { store, board } = this.page;
    for (const name of ["title", "author", "notes"] as const) {
      const field = this.words[name];
      if (field !== document.activeElement) field.value = store.view[name];
    }
    const rows = store.view.clues.map(({ kind, name, demand }, clue) => {
      const remove = (): void => {
        store.apply({ do: "remove", clue });
        const left = part("clues").querySelectorAll<HTMLElement>(".close");
        (left[clue] ?? left[clue - 1] ?? board).focus();
      };
      const words = [html("b", {}, capital(name)), html("span", { class: "quiet" }, demand)];
      return html(
        "li",
        { "data-kind": kind },
        button({ class: "bare clue" }, () => this.choose(clue), ...words),
        html("span", { class: "remark" }),
        button({ class: "bare close", "aria-label": `Remove ${name}` }, remove, icon("close")),
      );
    });
    part("clues").replaceChildren(...rows);
    part("clue-count").textContent = `${rows.length}`;
  }

  annotate(current: number, remark: (clue: number) => string): void {
    part("clues")
      .querySelectorAll(".remark")
      .forEach((element, clue) => {
        element.textContent = remark(clue);
        element.className = `remark ${remark(clue)}`;
        element.parentElement?.classList.toggle("current", clue === current);
      });
  }
}
