/** The decisions that a server leaves to another part: to `Seating`, or to a room. */

import type { Authority } from "../../games/authority.js";
import type { Effect } from "../../rollback/effect.js";
import type { Frame } from "../../rollback/frame.js";
import type { Reason } from "../../wire/packet.js";
import type { State } from "../../world/state.js";
import type { Peer } from "./peer.js";

/** How a seated peer was lost. [net.goodbye] */
export interface Loss {
  readonly reason: Reason;
  /** Whether the connection failed, rather than that one side chose to end it. */
  readonly isInterruption: boolean;
  readonly saidGoodbye: boolean;
}

/** The host's part of a frame. Its inputs are for seats that have no peer. */
export type SeatChanges = Omit<Frame, "commands">;

/** It decides who has which seat, and when players join and leave. */
export interface Host {
  /** The optional features that it has, a bit each. [wire.hello] */
  readonly features: number;
  /** Whether a hello that offers these features is refused with `full`. [net.hello] */
  isFullFor(features: number): boolean;
  /** For a pending peer's `spawn` with the right challenge. It may seat the peer, or drop it. */
  spawn(peer: Peer): void;
  /** For a datagram that is no packet of the wire layer. It gives false if that is misbehaviour. */
  receive(peer: Peer, bytes: Uint8Array): boolean;
  lose(peer: Peer, loss: Loss): void;
  /** For each update, after the deadlines. */
  beforeTicks?(): void;
  beginTick(tick: number): SeatChanges;
  /** For each tick, after its frame has run. [games.logic] */
  runLogic(authority: Authority): void;
  /** For the end of each update. */
  afterTicks?(): void;
}

/** It decides how much of the match one peer is sent. */
export interface PeerFilter {
  /** Until this is true, the peer is sent no snapshot. */
  readonly isReady: boolean;
  view(state: State): State;
  noteSent(view: State): void;
  /** For an effect of a recent tick. */
  wasShown(effect: Effect): boolean;
}

export const NO_FILTER: PeerFilter = {
  isReady: true,
  view: (state) => state,
  noteSent: () => undefined,
  wasShown: () => true,
};
