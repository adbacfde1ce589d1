import type { Reason } from "../../wire/packet.js";
import { utf8 } from "../../world/bytes.js";
import type { Declarations } from "../declarations.js";
import { RequestQueue } from "../inventory/turns.js";
import { botIdentity } from "../protocol/identity.js";
import type { Member } from "../protocol/letters.js";
import type { Connection } from "./connection.js";

/** All that a server knows of a member. It outlasts the member's connections. */
export class MemberRecord {
  connection: Connection | null = null;
  /** Whether it has ever acknowledged its first letters. [rooms.roster] */
  hasRoster = false;
  /** The seat whose surroundings it sees, or 0 for its own. [rooms.near] */
  watching = 0;
  /** For how many microseconds it has been away, as of the time `countedAt`. [rooms.away] */
  absence: { readonly duration: number; readonly countedAt: number } | null = null;
  /** Why it is removed on the next tick. */
  removal: Reason | null = null;
  /** The text of the goodbye that its peer is sent then, if it was kicked. */
  goodbyeText = "";
  /** That of its last connection. [identities.join] */
  key: Uint8Array | null = null;
  /** When it joined, if the server chose its identity or nobody owned it. [identities.owners] */
  identityWas: "chosen" | "unowned" | null = null;
  readonly requests = new RequestQueue();

  /** `entry` is changed through the roster. A bot has no token, so nobody can return as it. */
  constructor(
    public entry: Member,
    readonly token: Uint8Array | null,
  ) {}

  get identity(): bigint {
    return this.entry.identity;
  }

  get seat(): number {
    return this.entry.seat;
  }
}

/** [rooms.join] */
export function newEntry(
  room: Declarations,
  identity: bigint,
  seat: number,
  name: Uint8Array,
): Member {
  const fallback = seat === 0 ? "Spectator" : `Player ${String(seat)}`;
  return {
    identity,
    name: name.length > 0 ? name : utf8(fallback),
    seat,
    playing: false,
    away: false,
    ready: false,
    bot: false,
    choices: room.choices.map(() => 0),
  };
}

/** For a guest, or a player of the state that the server began with. [rooms.join] */
export function botEntry(
  room: Declarations,
  seat: number,
  name: Uint8Array = new Uint8Array(),
): Member {
  return { ...newEntry(room, botIdentity(seat), seat, name), ready: true, bot: true };
}
