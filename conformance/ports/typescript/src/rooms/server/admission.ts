/** Who becomes a member. [rooms.join] */

import { times } from "../../lists.js";
import type { Admitted } from "../game.js";
import { MAX_CLAIMED_IDENTITY, TOKEN_BYTES } from "../protocol/identity.js";
import type { Letter } from "../protocol/letters.js";
import type { Profile } from "../protocol/packets.js";
import { botEntry, MemberRecord, newEntry } from "./member.js";
import { sameKey } from "./owners.js";
import type { Room } from "./room.js";

/** Where a server gets the values that nobody may guess. */
export interface Secrets {
  /** 16 bytes. */
  readonly makeToken: () => Uint8Array;
  /** A random uint64, for a client that claims no identity. */
  readonly makeIdentity: () => bigint;
}

/** A member, new or not; the reason to drop the peer; or a wait for its next attempt. */
export type Decision = MemberRecord | "denied" | "full" | "deferred";

const GUEST: Profile = {
  identity: 0n,
  token: new Uint8Array(TOKEN_BYTES),
  spectator: false,
  name: new Uint8Array(),
  bytes: new Uint8Array(),
};

/** The member that a profile returns as, by its token. [identities.join] */
export function findReturning(
  { roster }: Room,
  { identity, token }: Profile,
  key: Uint8Array | null,
): MemberRecord | undefined {
  const member = roster.find(identity);
  if (member?.removal !== null || member.token === null) return undefined;
  if (!sameKey(member.key, key)) return undefined;
  // Every byte is compared, so that the time taken says nothing about the token.
  const difference = member.token.reduce(
    (bits, byte, index) => bits | (byte ^ (token[index] ?? 0)),
    0,
  );
  return difference === 0 ? member : undefined;
}

export function admitMember(
  room: Room,
  profile: Profile,
  secrets: Secrets,
  key: Uint8Array | null,
): Decision {
  const admitted = room.game.roomLogic?.admit?.(profile) ?? profile;
  if (typeof admitted === "string") return admitted === "deny" ? "denied" : "deferred";
  const byKey = decideByKey(room, profile, admitted, key);
  if (byKey !== null) return byKey;
  const identity =
    admitted.identity === 0n
      ? (secrets.makeIdentity() % MAX_CLAIMED_IDENTITY) + 1n
      : admitted.identity;
  if (identity > MAX_CLAIMED_IDENTITY || room.roster.find(identity) !== undefined) return "denied";
  const seat = profile.spectator ? spectatorSeat(room) : lowestFreeSeat(room);
  if (seat === undefined) return "full";
  const joined = new MemberRecord(
    newEntry(room.game.room, identity, seat, admitted.name),
    secrets.makeToken(),
  );
  // [identities.owners]
  if (identity !== admitted.identity) joined.identityWas = "chosen";
  else if (room.owners.keyOf(identity) === null) joined.identityWas = "unowned";
  return joined;
}

/** The rules between steps 2 and 3. Null goes on with step 3. [identities.join] */
function decideByKey(
  room: Room,
  claimed: Profile,
  { identity, isVouched = false }: Admitted,
  key: Uint8Array | null,
): Decision | null {
  if (identity === 0n) return null;
  const owner = room.owners.keyOf(identity);
  const isEntitled =
    isVouched || identity !== claimed.identity || (owner !== null && sameKey(owner, key));
  if (!isEntitled) return owner === null ? null : "denied";
  const holder = room.roster.find(identity);
  if (key === null || holder === undefined || holder.entry.bot) return null;
  if (holder.removal !== null) return "deferred";
  return (holder.seat === 0) === claimed.spectator ? holder : null;
}

export function admitGuest(room: Room): Decision {
  const admitted = room.game.roomLogic?.admit?.(GUEST) ?? GUEST;
  if (typeof admitted === "string") return admitted === "deny" ? "denied" : "deferred";
  const seat = lowestFreeSeat(room);
  if (seat === undefined) return "full";
  return new MemberRecord(botEntry(room.game.room, seat, admitted.name), null);
}

/** A seat is free once its member is gone. Its player leaves on the next tick. [rooms.away] */
export function lowestFreeSeat({ game, roster }: Room): number | undefined {
  const isFree = (seat: number): boolean => roster.members.every((member) => member.seat !== seat);
  return times(game.schema.maxPlayers, (index) => index + 1).find(isFree);
}

/** What the stream to a member begins with. A guest is sent nothing. [rooms.roster] */
export function firstLetters(
  { roster, rounds }: Room,
  { identity, token, requests }: MemberRecord,
): Letter[] {
  if (token === null) return [];
  return [
    { kind: "pass", identity, token, lastRequest: requests.lastNumber },
    ...roster.members.map(({ entry }): Letter => ({ kind: "member", ...entry })),
    { kind: "round", ...rounds.current },
  ];
}

function spectatorSeat({ settings, roster }: Room): 0 | undefined {
  return roster.members.filter(({ seat }) => seat === 0).length < settings.spectators
    ? 0
    : undefined;
}
