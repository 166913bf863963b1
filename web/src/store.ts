// The puzzle as it stands, with undo and redo. Every change goes through here.

import type { Edit, State, View } from "../api";
import { edit, view } from "../pkg/sudoku.js";
import { complain } from "./notice";

const MOST_UNDONE = 500;

interface Moment {
  state: State;
  /** Learn's copy of the puzzle, with other givens. */
  experiment: State | null;
}

export interface Timeline {
  past: Moment[];
  now: Moment;
  future: Moment[];
}

const same = (a: Moment, b: Moment | undefined): boolean =>
  a.state === b?.state && a.experiment === b.experiment;

export class Store {
  readonly timeline: Timeline;
  view: View;
  /** While it does not, undo and redo pass over the steps that changed only the experiment. */
  showsExperiment = false;
  private gesture: object | undefined;
  private readonly listeners: (() => void)[] = [];

  /** Goes on with a saved timeline if that ends at this puzzle. */
  constructor(first: View, saved: Timeline | null) {
    this.view = first;
    const now = { state: first.state, experiment: null };
    this.timeline = saved?.now?.state === first.state ? saved : { past: [], now, future: [] };
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Changes in a row with the same `gesture` are undone as one. */
  commit(next: View, gesture?: object): void {
    this.move({ state: next.state, experiment: null }, next, gesture);
  }

  /** Makes an edit, or shows why the library refuses it. */
  apply(change: Edit, gesture?: object, from: State = this.view.state): void {
    try {
      this.commit(edit(from, change), gesture);
    } catch (thrown) {
      complain(thrown);
    }
  }

  experiment(state: State): void {
    const experiment = state === this.view.state ? null : state;
    this.move({ state: this.view.state, experiment }, this.view);
  }

  /** Whether there is a step to undo in the `past`, or to redo in the `future`. */
  has(way: "past" | "future"): boolean {
    return this.timeline[way].some((moment) => this.differs(moment));
  }

  undo(): void {
    this.travel(this.timeline.past, this.timeline.future);
  }

  redo(): void {
    this.travel(this.timeline.future, this.timeline.past);
  }

  private move(moment: Moment, next: View, gesture?: object): void {
    const { past, now, future } = this.timeline;
    if (same(moment, now)) return;
    const goesOn = gesture !== undefined && gesture === this.gesture;
    this.gesture = gesture;
    if (!goesOn) past.push(now);
    else if (same(moment, past.at(-1))) {
      // The gesture has come to nothing so far, and leaves nothing to undo.
      past.pop();
      this.gesture = undefined;
    }
    if (past.length > MOST_UNDONE) past.shift();
    future.length = 0;
    this.arrive(moment, next);
  }

  private differs({ state }: Moment): boolean {
    return this.showsExperiment || state !== this.view.state;
  }

  private travel(from: Moment[], to: Moment[]): void {
    const place = from.findLastIndex((moment) => this.differs(moment));
    const [moment, ...passed] = place < 0 ? [] : from.splice(place);
    if (!moment) return;
    to.push(this.timeline.now, ...passed.reverse());
    this.gesture = undefined;
    this.arrive(moment, view(moment.state));
  }

  private arrive(moment: Moment, next: View): void {
    this.timeline.now = moment;
    this.view = next;
    for (const listener of this.listeners) listener();
  }
}
