/** What a sealing server and a sealing client have in common. */

import { elapsed } from "../rollback/ticks.js";
import type { RandomSource } from "./primitives.js";

export type EndCause = "closed" | "busy" | "timed_out" | "wrong_key" | "plaintext";

/** What a side tells the game. On a client, `peer` is 1. [sealing.control] */
export type SealingEvent = Readonly<
  | { kind: "connected"; peer: number; key: Uint8Array; greeting: Uint8Array }
  | { kind: "packet"; peer: number; bytes: Uint8Array }
  | { kind: "message"; peer: number; bytes: Uint8Array }
  | { kind: "moved"; peer: number; path: Uint8Array }
  | { kind: "ended"; peer: number; cause: EndCause }
>;

export interface SideOptions {
  /** The side's lasting secret, of 32 bytes. [sealing.noise] */
  readonly secret: Uint8Array;
  /** The default uses `crypto.getRandomValues`. */
  readonly random?: RandomSource;
  readonly onEvent: (event: SealingEvent) => void;
}

/** The microseconds since a side was created. Unlike a time, they do not wrap. [rollback.clock] */
export class Uptime {
  now = 0;

  constructor(private time: number) {}

  advance(time: number): void {
    this.now += elapsed(this.time, time);
    this.time = time;
  }

  /** Any duration has passed since `-Infinity`, which stands for "never". */
  hasPassed(duration: number, since: number): boolean {
    return this.now - since >= duration;
  }
}
