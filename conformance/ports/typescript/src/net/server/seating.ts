import { times } from "../../lists.js";
import { findPlayer, type State } from "../../world/state.js";

/** Which seats peers have, and who joins or leaves on the next tick. [net.spawn] [net.tick] */
export class Seating {
  readonly #taken = new Set<number>();
  readonly #joining = new Set<number>();
  readonly #leaving = new Set<number>();

  constructor(private readonly maxPlayers: number) {}

  /** A player that came with the state, and has no peer, keeps its seat. */
  lowestFree(state: State): number | undefined {
    const isVacant = (seat: number): boolean =>
      findPlayer(state, seat) === undefined || this.#leaving.has(seat);
    const seats = times(this.maxPlayers, (index) => index + 1);
    return seats.find((seat) => !this.#taken.has(seat) && isVacant(seat));
  }

  take(seat: number): void {
    this.#taken.add(seat);
    this.#joining.add(seat);
  }

  /** A seat that has not joined yet neither joins nor leaves. */
  release(seat: number): void {
    this.#taken.delete(seat);
    if (!this.#joining.delete(seat)) this.#leaving.add(seat);
  }

  /** For the next tick's frame. */
  takeChanges(): { leaves: number[]; joins: number[] } {
    return { leaves: drain(this.#leaving), joins: drain(this.#joining) };
  }
}

function drain(seats: Set<number>): number[] {
  const inOrder = [...seats].sort((a, b) => a - b);
  seats.clear();
  return inOrder;
}
