// What the functions of `pkg/sudoku.js` take and return. `rust/` writes these; change both together.

/** A whole worksheet: the puzzle and the player's work. It can follow the `#` of an address. */
export type State = string;
/** A place in reading order, from 0. */
export type Cell = number;
/** From 1, and shown as `symbols[digit - 1]`. A blank is 0. */
export type Digit = number;

/** What every function throws for bad input. */
export interface Problem {
  message: string;
  help: string;
  /** `text.slice(start, end)` is at fault. */
  place: { line: number; text: string; start: number; end: number } | null;
}

export interface Opened {
  view: View;
  /** Whether the input has a further puzzle. */
  more: boolean;
  warnings: string[];
}

export interface View {
  state: State;
  size: number;
  symbols: string[];
  title: string;
  author: string;
  notes: string;
  givens: Digit[];
  entered: Digit[];
  /** For each cell, the player's pencil marks. */
  marks: Digit[][];
  /** For each cell, the digits that the setter restricts it to; none if they do not. */
  allowed: Digit[][];
  /** Every rule. An index into this names a clue. */
  clues: Clue[];
  /** The `grid` kinds that are on. */
  switches: string[];
  /** The grid, rules and givens. A cell is 60 units wide, from the origin. */
  svg: string;
  faults: { text: string; cells: Cell[] }[];
  solved: boolean;
}

export interface Clue {
  kind: string;
  name: string;
  demand: string;
  cells: Cell[];
  /** As they would be typed. */
  values: Record<string, string>;
}

export interface Kind {
  name: string;
  noun: string;
  /** What its sample demands. */
  about: string;
  /**
   * `grid` is a switch, `values` has only fields, and `clues` groups other clues. A `side` or a
   * `diagonal` needs only its first two cells.
   */
  gesture: "grid" | "values" | "area" | "line" | "list" | "pair" | "side" | "diagonal" | "clues";
  fields: Field[];
  /** An `<svg>` of its sample, or "" if it has no shape. */
  icon: string;
}

export interface Field {
  name: string;
  holds: "number" | "text" | "cells" | "list";
  optional: boolean;
  example: string;
}

/** See `csp_sudoku::worksheet::Edit`. */
export type Edit =
  | { do: "give"; cells: Cell[]; digit: Digit }
  | { do: "allow"; cells: Cell[]; digit: Digit }
  | { do: "enter"; cells: Cell[]; digit: Digit }
  | { do: "mark"; cells: Cell[]; digit: Digit }
  | { do: "fill-marks" }
  | { do: "restart" }
  | { do: "add"; kind: string; cells: Cell[]; values: Record<string, string> }
  | { do: "remove"; clue: number }
  | { do: "group"; kind: string; clues: number[] }
  | { do: "switch"; kind: string; on: boolean }
  | { do: "describe"; title: string; author: string; notes: string };

/** `link` is to f-puzzles, and `print` is a whole HTML page. */
export type Format = "toml" | "link" | "svg" | "line" | "print";

export interface Verdict {
  status: "none" | "unique" | "multiple" | "unknown";
  solution: Digit[] | null;
  /** Why this may be no verdict on the setter's puzzle. */
  doubt: string | null;
}

/** A clue, or with `clue: null` a given. */
export interface Statement {
  name: string;
  clue: number | null;
  cells: Cell[];
}

/** Each replaces any earlier one of its kind. An `svg` is a `<g>` of just those clues. */
export type Finding =
  | ({ is: "verdict" } & Verdict)
  | { is: "candidates"; proved: Digit[][]; open: Digit[][]; done: boolean }
  | { is: "conflict"; text: string; statements: Statement[]; svg: string }
  | { is: "rating"; rating: string; level: string; hardest: string | null }
  | { is: "redundant"; statements: Statement[]; undecided: Statement[]; svg: string };

export interface Step {
  strategy: string;
  text: string;
  pattern: Cell[];
  /** For a single, filled cells that rule out its alternatives. */
  blockers: Cell[];
  placed: [Cell, Digit][];
  removed: [Cell, Digit][];
}

export type Hint =
  | {
      status: "step";
      look: { text: string; cells: Cell[] };
      strategy: string;
      rating: string;
      steps: Step[];
      /** The marks that the first step was found on. A single needs none. */
      candidates: Digit[][] | null;
      /** The state with the step taken. */
      next: State;
    }
  | {
      status: "wrong" | "none" | "multiple" | "stuck" | "solved" | "unknown";
      text: string;
      cells: Cell[];
    };

export interface Choices {
  levels: string[];
  variants: string[];
  sizes: number[];
}

export interface Request {
  size: number;
  level: string | null;
  variants: string[];
  seed: number;
}

export interface Replay {
  /** A whole page, with one inline script and one inline style. */
  html: string;
  /** Reading order, then fail-first. */
  searches: { name: string; tries: number; finished: boolean }[];
}
