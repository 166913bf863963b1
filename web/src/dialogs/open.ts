// Opens a puzzle that is typed, pasted, chosen as a file or dropped on the page.

import { button, byId, html, onClick, part, takesText } from "../dom";
import type { Page } from "../mode";
import { notify } from "../notice";
import { asProblem, explain } from "../problem";
import { Search } from "../searches";
import { sentence } from "../words";
import { dialog } from "./dialog";

/** A file is copied to the worker, whole. */
const MOST_BYTES = 64 << 20;

export function offerOpening({ store }: Page): void {
  const search = new Search();
  const [text, file] = [
    byId("open-text", HTMLTextAreaElement),
    byId("open-file", HTMLInputElement),
  ];
  const box = dialog("open", () => part("open-problem").replaceChildren());

  const number = byId("open-number", HTMLInputElement);
  /** Opens a puzzle of the last input, by its place from 0. */
  let reopen: (place: number) => void = () => {};

  async function open(input: Blob, place = 0, asRead = false): Promise<void> {
    try {
      if (input.size > MOST_BYTES) throw new Error(`this file is over ${MOST_BYTES >> 20} MB`);
      const bytes = new Uint8Array(await input.arrayBuffer());
      const { view, more, warnings } = await search.run("read", [bytes, place, asRead]);
      box.close();
      store.commit(view);
      reopen = (other) => open(input, other, asRead);
      part("open-several").hidden = !more && place === 0;
      number.value = `${place + (more ? 2 : 1)}`;
      const parts: HTMLElement[] = warnings.map((warning) => html("p", {}, sentence(warning)));
      if (more || place > 0) parts.push(html("p", {}, `This is puzzle ${place + 1} of several.`));
      if (more) parts.push(button({}, () => reopen(place + 1), "Next puzzle"));
      if (parts.length > 0) notify("plain", ...parts);
    } catch (thrown) {
      const problem = asProblem(thrown);
      // A button stands for the command's flag, and for the advice to pass it.
      const hasFlag = !asRead && /--ignore-drawings|--rules-as-read/.test(problem.help);
      const parts = explain(hasFlag ? { ...problem, help: "" } : thrown);
      if (hasFlag) {
        parts.push(
          button({}, () => open(input, place, true), "Open it with the rules that were read"),
        );
      }
      if (box.open) part("open-problem").replaceChildren(...parts);
      else notify("bad", ...parts);
    }
  }

  const openText = (): Promise<void> => open(new Blob([text.value]));
  onClick("open-go", openText);
  text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) openText();
  });
  part("open-several").addEventListener("submit", (event) => {
    event.preventDefault();
    reopen(number.valueAsNumber - 1);
  });
  onClick("open-choose", () => file.click());
  file.addEventListener("change", async () => {
    if (file.files?.[0]) await open(file.files[0]);
    file.value = "";
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const pasted = clipboardData?.files[0] ?? clipboardData?.getData("text");
    if (pasted && !takesText(target)) open(new Blob([pasted]));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const { target, dataTransfer } = event;
    const dropped = dataTransfer?.files[0] ?? (!takesText(target) && dataTransfer?.getData("text"));
    if (!dropped) return;
    event.preventDefault();
    open(new Blob([dropped]));
  });
}
