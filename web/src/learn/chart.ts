// The tries of each search against the number of givens, on a logarithmic scale.

import type { Replay } from "../../api";
import { svg } from "../dom";
import { grouped } from "../words";

export type Race = Replay["searches"];

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 288, 10, 132];
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** Givens fall from left to right. A search that was stopped has a hollow point. */
export function chart(races: Map<number, Race>, cells: number, current: number): SVGElement {
  const sorted = [...races].sort(([a], [b]) => b - a);
  const most = Math.max(1000, ...sorted.flatMap(([, race]) => race.map(({ tries }) => tries)));
  const decades = Math.ceil(Math.log10(most));
  const x = (givens: number): number => RIGHT - ((RIGHT - LEFT) * givens) / cells;
  const y = (tries: number): number =>
    BOTTOM - ((BOTTOM - TOP) * Math.log10(Math.max(1, tries))) / decades;

  const scale = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).flatMap((tries) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(tries)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(tries) + 3.5, "text-anchor": "end" }, compact(tries)),
  ]);
  const ticks = [1, 0.75, 0.5, 0.25, 0].map((share) => {
    const givens = Math.round(cells * share);
    const words = share === 1 ? `${givens} givens` : `${givens}`;
    return svg("text", { x: x(givens), y: BOTTOM + 16, "text-anchor": "middle" }, words);
  });
  const series = [0, 1].map((order) => {
    const points = sorted.flatMap(([givens, race]) => {
      const search = race[order];
      return search ? [{ ...search, givens, cx: x(givens), cy: y(search.tries) }] : [];
    });
    const dots = points.map(({ cx, cy, givens, finished }) =>
      svg("circle", {
        cx,
        cy,
        r: givens === current ? 4.5 : 2.2,
        class: finished ? "" : "stopped",
      }),
    );
    const line = svg("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") });
    return svg("g", { class: `series order-${order}` }, line, ...dots);
  });
  const words = sorted.map(
    ([givens, race]) =>
      `${givens} givens: ${race.map(({ tries }) => grouped(tries)).join(" and ")}.`,
  );
  const label = `Tries in reading order and fail-first. ${words.join(" ")}`;
  const now = svg("path", { class: "now", d: `M${x(current)} ${TOP}V${BOTTOM}` });
  const frame = { viewBox: "0 0 300 154", role: "img", "aria-label": label };
  return svg("svg", frame, ...scale, ...ticks, now, ...series);
}
