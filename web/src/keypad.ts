// Keys on the screen, for a finger or a mouse.

import { button, icon } from "./dom";

export class Keypad {
  private labels = "";

  /** `press` gets the place of a key among the labels. */
  constructor(
    private readonly element: HTMLElement,
    private readonly press: (place: number) => void,
    private readonly erase: () => void,
  ) {
    // The grid keeps the focus, so that the arrow keys still work after a click here.
    element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** Keys are made again only if they differ, so that the focus stays on one. */
  show(labels: string[], isSpent: (place: number) => boolean = () => false): void {
    if (labels.join() !== this.labels) {
      this.labels = labels.join();
      this.element.replaceChildren(
        ...labels.map((label, place) => button({}, () => this.press(place), label)),
        button({ "aria-label": "Erase", title: "Erase" }, this.erase, icon("erase")),
      );
      const rows = Math.max(2, Math.ceil((labels.length + 1) / 7));
      this.element.style.setProperty("--columns", `${Math.ceil((labels.length + 1) / rows)}`);
    }
    [...this.element.children].forEach((key, place) => {
      key.classList.toggle("spent", isSpent(place));
    });
  }
}
