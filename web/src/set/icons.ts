// Makes icons of the library's samples, each of which is one clue on a small grid.

import { takeCaptions } from "../board/captions";
import { UNIT } from "../board/geometry";

const PADDING = 0.3 * UNIT;
const SMALLEST = 1.5 * UNIT;
/** No line is thinner than this share of its icon. */
const THINNEST = 1 / 32;

/** Zooms each in on its clue. They must be on show, to be measured. */
export function zoomIn(samples: SVGSVGElement[]): void {
  samples.forEach(takeCaptions);
  // All are measured before any is changed, so that the page is laid out once.
  const measured = samples.map((sample) => {
    const layers = [...sample.querySelectorAll<SVGGElement>(":scope > g:not(.rules, :empty)")];
    return { sample, boxes: layers.map((layer) => layer.getBBox()) };
  });
  for (const { sample, boxes } of measured.filter(({ boxes }) => boxes.length > 0)) {
    const whole = sample.viewBox.baseVal;
    const xs = boxes.flatMap(({ x, width }) => [x, x + width]);
    const ys = boxes.flatMap(({ y, height }) => [y, y + height]);
    const span = (ends: number[]): number => Math.max(...ends) - Math.min(...ends);
    const side = Math.min(whole.width, Math.max(SMALLEST, span(xs) + PADDING, span(ys) + PADDING));
    const start = (ends: number[]): number => {
      const centred = Math.min(...ends) + (span(ends) - side) / 2;
      return Math.max(whole.x, Math.min(centred, whole.x + whole.width - side));
    };
    sample.setAttribute("viewBox", `${start(xs)} ${start(ys)} ${side} ${side}`);
    for (const line of sample.querySelectorAll("polyline, .outlines > g")) {
      const width = Math.max(Number(line.getAttribute("stroke-width")), side * THINNEST);
      line.setAttribute("stroke-width", `${width}`);
    }
  }
}
