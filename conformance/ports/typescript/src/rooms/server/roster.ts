import { putSorted, removeSorted, sameNumbers } from "../../lists.js";
import type { Reason } from "../../wire/packet.js";
import { compareIdentities } from "../protocol/identity.js";
import { encodeLetter, type Letter, type Member } from "../protocol/letters.js";
import type { MemberRecord } from "./member.js";

/** The server's list of members. It tells every member of each change. [rooms.roster] */
export class Roster {
  /** In order of identity. */
  readonly members: MemberRecord[] = [];

  find(identity: bigint): MemberRecord | undefined {
    return this.members.find((member) => member.identity === identity);
  }

  bySeat(): MemberRecord[] {
    return this.members.toSorted((a, b) => a.seat - b.seat);
  }

  /** In order of seat. */
  playing(): MemberRecord[] {
    return this.bySeat().filter(({ entry }) => entry.playing);
  }

  add(member: MemberRecord): void {
    putSorted(this.members, (other) => compareIdentities(other, member), member);
    this.broadcast({ kind: "member", ...member.entry });
  }

  change(member: MemberRecord, fields: Partial<Member>): void {
    const before = encodeLetter({ kind: "member", ...member.entry });
    member.entry = { ...member.entry, ...fields };
    const letter = { kind: "member", ...member.entry } as const;
    if (!sameNumbers(before, encodeLetter(letter))) this.broadcast(letter);
  }

  remove(member: MemberRecord, reason: Reason): void {
    removeSorted(this.members, (other) => compareIdentities(other, member));
    for (const other of this.members) {
      if (other.watching === member.seat) other.watching = 0;
    }
    this.broadcast({ kind: "gone", identity: member.identity, reason });
  }

  broadcast(letter: Letter): void {
    for (const { connection } of this.members) connection?.channel?.sendLetter(letter);
  }
}
