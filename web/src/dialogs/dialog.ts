// What the dialogs have in common.

import { byId, onClick } from "../dom";

/** The dialog `NAME-dialog`, which the button `NAME` opens. */
export function dialog(name: string, onOpen: () => void = () => {}): HTMLDialogElement {
  const element = byId(`${name}-dialog`, HTMLDialogElement);
  onClick(name, () => {
    onOpen();
    element.showModal();
  });
  element.querySelector(".close")?.addEventListener("click", () => element.close());
  // Only the backdrop is the dialog itself: its content has a box of its own.
  element.addEventListener("pointerdown", ({ target }) => target === element && element.close());
  return element;
}
