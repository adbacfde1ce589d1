import type { Frame } from "../../rollback/frame.js";
import type { Replay } from "../../rollback/replay.js";
import { isAfter, ticksBetween } from "../../rollback/ticks.js";
import { hashState } from "../../world/encoding.js";
import type { State } from "../../world/state.js";

/** How far before the ghost a `frames` packet may begin. [net.confirm] */
export const TRAIL_TICKS = 256;

/** The ghost's recent states since its last snapshot, and the frames between them. */
export class GhostHistory {
  #start: State;
  readonly #steps: { readonly frame: Frame; readonly state: State }[] = [];
  /** The last tick that is known to have been right. */
  verifiedTick: number;

  constructor(snapshot: State) {
    this.#start = snapshot;
    this.verifiedTick = snapshot.tick;
  }

  /** [net.confirm] */
  extend(frame: Frame, state: State): void {
    this.#steps.push({ frame, state });
    if (this.#steps.length > TRAIL_TICKS) this.#start = this.#steps.shift()?.state ?? this.#start;
  }

  /** [net.confirm] */
  stateAt(tick: number): State | undefined {
    const offset = ticksBetween(this.#start.tick, tick);
    return offset === 0 ? this.#start : this.#steps[offset - 1]?.state;
  }

  /** From the last state that was known to be right, up to a tick. [net.report] */
  replayUpTo(tick: number): Replay {
    const verified = isAfter(tick, this.verifiedTick) ? this.stateAt(this.verifiedTick) : undefined;
    const start = verified ?? this.#start;
    const offset = (at: number): number => ticksBetween(this.#start.tick, at);
    const ticks = this.#steps
      .slice(offset(start.tick), offset(tick))
      .map(({ frame, state }) => ({ frame, hash: hashState(state) }));
    return { start, ticks, complete: true };
  }
}
