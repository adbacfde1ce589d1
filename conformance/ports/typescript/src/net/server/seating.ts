import type { Authority, HostedGame } from "../../games/authority.js";
import { times } from "../../lists.js";
import { findPlayer } from "../../world/state.js";
import type { Host, SeatChanges } from "./host.js";
import type { Peer } from "./peer.js";
import type { Server } from "./server.js";

/** The host of a server with no room: a seat has a player while it has a peer. [net.spawn] */
export class Seating implements Host {
  readonly features = 0;
  readonly #taken = new Set<number>();
  readonly #joining = new Set<number>();
  readonly #leaving = new Set<number>();

  constructor(
    private readonly server: Server,
    private readonly game: HostedGame,
  ) {}

  isFullFor(): boolean {
    return this.#lowestFree() === undefined;
  }

  spawn(peer: Peer): void {
    const seat = this.#lowestFree();
    if (seat === undefined) {
      this.server.drop(peer, "full");
      return;
    }
    this.#taken.add(seat);
    this.#joining.add(seat);
    this.server.seat(peer, seat);
  }

  receive(): boolean {
    return false;
  }

  /** A seat that has not joined yet neither joins nor leaves. [net.tick] */
  lose({ seated }: Peer): void {
    if (seated === null) return;
    this.#taken.delete(seated.seat);
    if (!this.#joining.delete(seated.seat)) this.#leaving.add(seated.seat);
  }

  /** [net.tick] */
  beginTick(): SeatChanges {
    return { leaves: drain(this.#leaving), joins: drain(this.#joining), inputs: [] };
  }

  runLogic(authority: Authority): void {
    this.game.logic?.(authority);
  }

  /** A player that came with the state, and has no peer, keeps its seat. */
  #lowestFree(): number | undefined {
    const isVacant = (seat: number): boolean =>
      findPlayer(this.server.state, seat) === undefined || this.#leaving.has(seat);
    const seats = times(this.game.schema.maxPlayers, (index) => index + 1);
    return seats.find((seat) => !this.#taken.has(seat) && isVacant(seat));
  }
}

function drain(seats: Set<number>): number[] {
  const inOrder = [...seats].sort((a, b) => a - b);
  seats.clear();
  return inOrder;
}
