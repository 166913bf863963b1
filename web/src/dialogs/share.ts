// Links, files and paper.

import { edit } from "../../pkg/sudoku.js";
import { linkTo } from "../address";
import { byId, html, onClick, part } from "../dom";
import type { Page } from "../mode";
import { complain } from "../notice";
import { explain } from "../problem";
import { Search } from "../searches";
import { dialog } from "./dialog";

/** Long enough for a browser to have started the download. */
const KEEP_FILE_MS = 60_000;

export function offerSharing({ store }: Page): void {
  const search = new Search();
  const output = byId("share-text", HTMLTextAreaElement);
  const say = (tone: string, text: string, ...parts: HTMLElement[]): void => {
    output.value = text;
    output.hidden = text === "";
    part("share-status").className = tone;
    part("share-status").replaceChildren(...parts);
  };
  dialog("share", () => say("", ""));
  const written = (format: "toml" | "link" | "svg" | "line" | "print"): Promise<string> =>
    search.run("write", [store.view.state, format]);

  /** The text is shown too, as a browser may refuse the clipboard. */
  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      say("good", text, html("p", {}, "Copied."));
    } catch {
      say("quiet", text, html("p", {}, "Copy it from here."));
      output.select();
    }
  }

  async function download(format: "toml" | "svg", type: string): Promise<void> {
    const text = await written(format);
    const stem =
      store.view.title
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "sudoku";
    const href = URL.createObjectURL(new Blob([text], { type }));
    html("a", { href, download: `${stem}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
    say("good", format === "toml" ? text : "", html("p", {}, `Saved as ${stem}.${format}.`));
  }

  const actions: Record<string, () => Promise<void>> = {
    "share-puzzle": async () =>
      copy(linkTo("solve", edit(store.view.state, { do: "restart" }).state)),
    "share-progress": () => copy(linkTo(document.body.dataset.mode ?? "", store.view.state)),
    "share-link": async () => copy((await written("link")).trim()),
    "share-line": async () => copy((await written("line")).trim()),
    "share-toml": () => download("toml", "application/toml"),
    "share-svg": () => download("svg", "image/svg+xml"),
  };
  for (const [id, action] of Object.entries(actions)) {
    onClick(id, () => action().catch((thrown) => say("bad", "", ...explain(thrown))));
  }

  async function print(): Promise<void> {
    const frame = html("iframe", { title: "The page to print", srcdoc: await written("print") });
    frame.addEventListener("load", () => frame.contentWindow?.print());
    part("paper").replaceChildren(frame);
  }
  onClick("print", () => print().catch(complain));
}
