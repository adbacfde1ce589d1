import type { TickEffect } from "./effect.js";
import { ticksBetween } from "./ticks.js";

/** An effect is `played` once, and later `confirmed` or `cancelled` under the same serial. */
export interface Notice extends TickEffect {
  readonly status: "played" | "confirmed" | "cancelled";
  readonly serial: number;
}

interface Waiting {
  readonly serial: number;
  sighting: TickEffect;
  /** The present prediction has emitted it. */
  claimed: boolean;
}

/** It plays each effect once, however often its tick is predicted. [rollback.effects-once] */
export class PendingEffects {
  /** In order of serial. */
  readonly #waiting = new Set<Waiting>();
  readonly #notices: Notice[] = [];
  #lastSerial = 0;

  /** A correction may move an effect by `slack` ticks without its being played again. */
  constructor(private readonly slack: number) {}

  /** The notices since the last call. */
  takeNotices(): Notice[] {
    return this.#notices.splice(0);
  }

  /** For effects that have been predicted. */
  sight(sightings: readonly TickEffect[]): void {
    for (const sighting of sightings) {
      const unclaimed = [...this.#waiting].filter(({ claimed }) => !claimed);
      const entry = this.#bestMatch(unclaimed, sighting) ?? this.#play(sighting);
      entry.sighting = sighting;
      entry.claimed = true;
    }
  }

  /** For when the prediction is about to be made again. */
  unclaim(): void {
    for (const entry of this.#waiting) entry.claimed = false;
  }

  /** For the server's effects, which are now known up to `confirmedTick`. */
  settle(facts: readonly TickEffect[], confirmedTick: number): void {
    for (const fact of facts) {
      const entry = this.#bestMatch([...this.#waiting], fact) ?? this.#play(fact);
      entry.sighting = fact;
      this.#close(entry, "confirmed");
    }
    for (const entry of this.#waiting) {
      const isOverdue = ticksBetween(entry.sighting.tick, confirmedTick) >= this.slack;
      if (isOverdue) this.#close(entry, "cancelled");
    }
  }

  #bestMatch(entries: readonly Waiting[], { tick, effect }: TickEffect): Waiting | undefined {
    const distance = ({ sighting }: Waiting): number => Math.abs(ticksBetween(sighting.tick, tick));
    const isSame = ({ sighting }: Waiting): boolean =>
      sighting.effect.kind === effect.kind && sighting.effect.key === effect.key;
    // The sort is stable, so the lowest serial wins a tie.
    return entries
      .filter((entry) => isSame(entry) && distance(entry) <= this.slack)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  #play(sighting: TickEffect): Waiting {
    const entry = { serial: ++this.#lastSerial, sighting, claimed: true };
    this.#waiting.add(entry);
    this.#notices.push({ status: "played", serial: entry.serial, ...sighting });
    return entry;
  }

  #close(entry: Waiting, status: "confirmed" | "cancelled"): void {
    this.#waiting.delete(entry);
    this.#notices.push({ status, serial: entry.serial, ...entry.sighting });
  }
}
