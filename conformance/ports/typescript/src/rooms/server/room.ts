import type { RoomGame } from "../game.js";
import type { Vault } from "../inventory/vault.js";
import type { Inbox } from "./inbox.js";
import type { Owners } from "./owners.js";
import type { Roster } from "./roster.js";
import type { Rounds } from "./rounds.js";

export interface RoomSettings {
  /** Whether nobody plays until the server starts a round. */
  readonly lobby: boolean;
  /** Whether a member may enter while a round is running. */
  readonly late: boolean;
  /** For how long a member may be away. */
  readonly graceMs: number;
  /** The most spectators. */
  readonly spectators: number;
}

/** The parts of a room that its server and its ticks share. */
export interface Room {
  readonly game: RoomGame;
  readonly settings: RoomSettings;
  readonly roster: Roster;
  readonly rounds: Rounds;
  readonly inbox: Inbox;
  readonly vault: Vault;
  readonly owners: Owners;
}
