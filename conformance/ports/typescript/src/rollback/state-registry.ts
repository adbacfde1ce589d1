import { pushBounded } from "../lists.js";
import type { State } from "../world/state.js";
import { isAfter } from "./ticks.js";

/** The latest snapshots, by tick. [rollback.state-registry] */
export class StateRegistry {
  #snapshots: State[] = [];

  constructor(private readonly capacity = 120) {}

  /** Any that is not before this one belongs to a future that has been abandoned. */
  keep(snapshot: State): void {
    this.#snapshots = this.#snapshots.filter(({ tick }) => isAfter(snapshot.tick, tick));
    pushBounded(this.#snapshots, snapshot, this.capacity);
  }

  find(tick: number): State | undefined {
    return this.#snapshots.find((snapshot) => snapshot.tick === tick);
  }

  clear(): void {
    this.#snapshots = [];
  }
}
