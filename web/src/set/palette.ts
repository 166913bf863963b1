// A tool or a switch for every rule in the library's list, sorted by how it is drawn.

import type { Kind } from "../../api";
import { byId, html, icon, part, picture } from "../dom";
import type { Page } from "../mode";
import { capital, label } from "../words";
import { zoomIn } from "./icons";

/** These come first. The rest follow in their groups, so a new rule needs no entry here. */
const COMMON = [
  "cage",
  "thermo",
  "arrow",
  "whisper",
  "renban",
  "white-dot",
  "black-dot",
  "region",
  "sandwich",
  "little-killer",
  "quad",
];

const GROUPS: Record<Exclude<Kind["gesture"], "grid">, string> = {
  line: "Lines",
  area: "Cages and cells",
  pair: "Between two cells",
  side: "Outside the grid",
  diagonal: "Outside the grid",
  list: "General",
  values: "General",
  clues: "General",
};

const plain = (text: string): string => text.trim().toLowerCase().replaceAll("-", " ");

export class Palette {
  private readonly tools = new Map<string, HTMLInputElement>();
  private readonly switches = new Map<string, HTMLInputElement>();

  constructor(
    kinds: Kind[],
    private readonly page: Page,
    private readonly choose: (kind: Kind | null) => void,
  ) {
    const common = COMMON.flatMap((name) => kinds.filter((kind) => kind.name === name));
    const rest = kinds.filter((kind) => !common.includes(kind));
    const groups = [...new Set(Object.values(GROUPS))].map((title) => {
      const members = rest.filter(({ gesture }) => gesture !== "grid" && GROUPS[gesture] === title);
      return this.group(title, members);
    });
    part("tools").append(this.group("Common", [null, ...common]), ...groups);
    zoomIn([...part("tools").querySelectorAll<SVGSVGElement>(".board")]);
    const switches = kinds.filter(({ gesture }) => gesture === "grid");
    switches.sort((a, b) => a.name.localeCompare(b.name));
    part("switches").append(...switches.map((kind) => this.switch(kind)));
    const search = byId("find-rule", HTMLInputElement);
    search.addEventListener("input", () => this.filter(search.value));
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.takeBest(search.value);
      search.value = "";
      this.filter("");
      page.board.focus();
    });
    this.show(null);
  }

  show(kind: Kind | null): void {
    const radio = this.tools.get(kind?.name ?? "");
    if (radio) radio.checked = true;
  }

  refresh(): void {
    const { switches } = this.page.store.view;
    for (const [name, box] of this.switches) box.checked = switches.includes(name);
    part("switch-count").textContent = `${switches.length} on`;
  }

  /** Hides the rules whose names and meanings lack these words, and returns the others. */
  private filter(query: string): HTMLInputElement[] {
    const found = [...this.tools.values(), ...this.switches.values()].filter((input) => {
      const tile = input.closest("label");
      if (tile) tile.hidden = !plain(`${tile.textContent} ${tile.title}`).includes(plain(query));
      return !tile?.hidden;
    });
    const hasSwitch = query !== "" && found.some(({ type }) => type === "checkbox");
    if (hasSwitch) part("switches").closest("details")?.setAttribute("open", "");
    return found;
  }

  private takeBest(query: string): void {
    const [found, words] = [this.filter(query), plain(query)];
    const best =
      found.find(({ value }) => plain(value) === words) ??
      found.find(({ value }) => plain(value).includes(words));
    (best ?? found[0])?.click();
  }

  private group(title: string, kinds: (Kind | null)[]): HTMLElement {
    const tiles = html("div", { class: "tiles" }, ...kinds.map((kind) => this.tool(kind)));
    return html("section", { class: "group" }, html("h2", {}, title), tiles);
  }

  private tool(kind: Kind | null): HTMLElement {
    const radio = html("input", { type: "radio", name: "tool", value: kind?.name ?? "" });
    radio.addEventListener("change", () => this.choose(kind));
    this.tools.set(radio.value, radio);
    const sample = kind?.icon ? picture(kind.icon) : icon(kind ? "rule" : "given");
    sample.setAttribute("aria-hidden", "true");
    const title = kind ? `${capital(kind.noun)}: ${kind.about}` : "Given digits";
    return html(
      "label",
      { class: "tile", title },
      radio,
      sample,
      kind ? label(kind.name) : "Givens",
    );
  }

  private switch(kind: Kind): HTMLElement {
    const box = html("input", { type: "checkbox", value: kind.name });
    box.addEventListener("change", () => {
      this.page.store.apply({ do: "switch", kind: kind.name, on: box.checked });
      this.refresh();
    });
    this.switches.set(kind.name, box);
    return html("label", { class: "chip", title: capital(kind.about) }, box, label(kind.name));
  }
}
