// The library's replay page, in a frame as tall as it is.

import { html, part } from "../dom";

export function showReplay(page: string): void {
  const frame = html("iframe", { title: "Replay of the two searches" });
  frame.addEventListener("load", () => {
    const inner = frame.contentDocument;
    if (!inner) return;
    for (const old of part("replay").querySelectorAll("iframe")) if (old !== frame) old.remove();
    const fit = (): void => {
      frame.style.height = `${Math.ceil(inner.body.getBoundingClientRect().height)}px`;
    };
    // The page around it has the margins.
    const main = inner.querySelector("main");
    main?.setAttribute("aria-label", "The two searches");
    main?.setAttribute("style", "max-width: none; padding: 0 0 0.5rem");
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(inner.body);
    frame.classList.add("loaded");
    part("replay").removeAttribute("aria-busy");
    fit();
    if (!matchMedia("(prefers-reduced-motion)").matches) inner.getElementById("play")?.click();
  });
  frame.srcdoc = page;
  for (const old of part("replay").querySelectorAll("iframe:not(.loaded)")) old.remove();
  part("replay").append(frame);
}

export function clearReplay(): void {
  part("replay").replaceChildren();
}
