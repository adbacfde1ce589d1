import { addTicks } from "../../rollback/ticks.js";
import type { Round } from "../protocol/letters.js";
import type { Roster } from "./roster.js";

export const LOBBY = 0;
/** Players are told on the tick before the lobby begins, so that tick must still be to come. */
const MIN_DELAY = 2;

/** The current round, and the one that is announced. [rooms.rounds] */
export class Rounds {
  current: Round = { number: LOBBY, level: 0, tick: 0 };
  announced: Round | null = null;
  /** The round that ended when the latest tick began, if one did. */
  justEnded: Round | null = null;

  constructor(private readonly roster: Roster) {}

  /** It does nothing while another round is announced. `now` is the server's tick. */
  announce(number: number, level: number, now: number, delay: number): void {
    if (this.announced !== null) return;
    this.announced = { number, level, tick: addTicks(now, Math.max(delay, MIN_DELAY)) };
    this.roster.broadcast({ kind: "round", ...this.announced });
  }

  beginTick(tick: number): void {
    this.justEnded = null;
    if (this.announced?.tick !== tick) return;
    this.justEnded = this.current;
    this.current = this.announced;
    this.announced = null;
  }

  lobbyBeginsAfter(tick: number): boolean {
    return this.announced?.number === LOBBY && this.announced.tick === addTicks(tick, 1);
  }
}
