import { findSorted, putSorted, type Probe } from "../lists.js";
import { inRange } from "../math/integer.js";
import { MAX_SEATS } from "../physics/body.js";
import type { Input } from "../world/state.js";
import { NEUTRAL_INPUT, type TickInput } from "./input.js";
import { isAfter, ticksBetween } from "./ticks.js";

export type StoreOutcome = "no_such_seat" | "duplicate" | "late" | "too_early" | "stored";

/** The inputs that have arrived for each seat. [rollback.input-registry] */
export class InputRegistry {
  /** Each list is in order of tick. */
  readonly #seats = new Map<number, TickInput[]>();

  constructor(
    /** The last tick that has been simulated. */
    private now: number,
    private readonly capacity = 300,
    private readonly ahead = 120,
  ) {}

  store(seat: number, entry: TickInput): StoreOutcome {
    if (!inRange(seat, 1, MAX_SEATS)) return "no_such_seat";
    if (this.exact(seat, entry.tick) !== null) return "duplicate";
    if (!isAfter(entry.tick, this.now)) return "late";
    if (ticksBetween(this.now, entry.tick) > this.ahead) return "too_early";

    const entries = this.#entriesOf(seat);
    putSorted(entries, probeFor(entry.tick), entry);
    if (entries.length > this.capacity) entries.shift();
    this.#seats.set(seat, entries);
    return "stored";
  }

  /** The tick has been simulated, so any input for it is late from now on. */
  seal(tick: number): void {
    this.now = tick;
  }

  forget(seat: number): void {
    this.#seats.delete(seat);
  }

  exact(seat: number, tick: number): Input | null {
    return findSorted(this.#entriesOf(seat), probeFor(tick))?.input ?? null;
  }

  /** The latest input that is not after the tick. */
  fallback(seat: number, tick: number): Input {
    const latest = this.#entriesOf(seat).findLast((entry) => !isAfter(entry.tick, tick));
    return latest?.input ?? NEUTRAL_INPUT;
  }

  latestTick(seat: number): number | null {
    return this.#entriesOf(seat).at(-1)?.tick ?? null;
  }

  #entriesOf(seat: number): TickInput[] {
    return this.#seats.get(seat) ?? [];
  }
}

function probeFor(tick: number): Probe<TickInput> {
  return (entry) => ticksBetween(tick, entry.tick);
}
