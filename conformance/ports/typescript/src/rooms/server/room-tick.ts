import type { Authority } from "../../games/authority.js";
import { itemAt } from "../../lists.js";
import type { SeatChanges } from "../../net/server/host.js";
import { NEUTRAL_INPUT } from "../../rollback/input.js";
import { closeOutOfReach } from "../inventory/requests.js";
import type { VaultKey } from "../inventory/vault.js";
import { compareIdentities } from "../protocol/identity.js";
import type { MemberRecord } from "./member.js";
import type { Room } from "./room.js";
import { LOBBY } from "./rounds.js";

/** What a room does in each tick. [rooms.rounds] */
export class RoomTick {
  #entering: readonly MemberRecord[] = [];
  /** The seats whose players leave on the next tick. */
  readonly #leaving: number[] = [];

  constructor(private readonly room: Room) {}

  /** The room's part of the frame. */
  begin(tick: number): SeatChanges {
    const { roster, rounds } = this.room;
    rounds.beginTick(tick);
    this.#entering = this.#admitsPlayers() ? roster.bySeat().filter(waitsToPlay) : [];
    const away = roster.playing().filter(({ entry }) => entry.away);
    return {
      leaves: this.#leaving.splice(0).sort((a, b) => a - b),
      joins: this.#entering.map(({ seat }) => seat),
      // A member who is entering is not `playing` yet, so it has no input. [rooms.away]
      inputs: away.map(({ seat }) => ({ seat, input: NEUTRAL_INPUT })),
    };
  }

  /** The steps after the physics. */
  finish(authority: Authority): void {
    const { game, settings, rounds, inbox } = this.room;
    const { current, justEnded } = rounds;
    if (justEnded !== null && justEnded.level !== current.level) this.#changeLevel(authority);
    for (const member of this.#entering) this.#enter(authority, member);
    if (justEnded !== null && current.number !== LOBBY) this.#beginRound(authority);
    inbox.process(authority);
    game.logic?.(authority);
    game.roomLogic?.tick?.(authority);
    this.#removeMembers(authority);
    if (settings.lobby && rounds.lobbyBeginsAfter(authority.match.state.tick))
      this.#returnToLobby(authority);
    closeOutOfReach(game, authority);
  }

  #admitsPlayers(): boolean {
    const { settings, rounds } = this.room;
    if (!settings.lobby) return true;
    return rounds.current.number !== LOBBY && (rounds.justEnded !== null || settings.late);
  }

  #changeLevel(authority: Authority): void {
    for (const { id } of authority.match.state.bodies.filter(({ owner }) => owner === 0)) {
      authority.give({ kind: "despawn", id });
    }
    this.room.game.roomLogic?.buildLevel?.(authority, this.room.rounds.current.level);
  }

  #enter(authority: Authority, member: MemberRecord): void {
    const { game, roster, vault } = this.room;
    roster.change(member, { playing: true });
    this.#setChoices(authority, member);
    game.roomLogic?.entered?.(authority, member.entry);
    vault.restore(authority, bodyOf(authority, member), vaultKey(member));
  }

  #beginRound(authority: Authority): void {
    const { game, roster, rounds } = this.room;
    for (const member of roster.playing()) this.#setChoices(authority, member);
    game.roomLogic?.roundBegan?.(authority, rounds.current);
  }

  #setChoices(authority: Authority, { seat, entry }: MemberRecord): void {
    for (const [index, { variable }] of this.room.game.room.choices.entries()) {
      const value = itemAt(entry.choices, index);
      if (authority.match.get(variable, seat) === value) continue;
      authority.give({ kind: "set_variable", variable, holder: seat, value });
    }
  }

  /** [rooms.away] */
  #removeMembers(authority: Authority): void {
    const { roster } = this.room;
    const removed = roster.bySeat().filter(({ removal }) => removal !== null);
    this.#dismiss(
      authority,
      removed.filter(({ entry }) => entry.playing),
    );
    for (const member of removed) roster.remove(member, member.removal ?? "left");
    removed.sort(compareIdentities); // [identities.owners]
    for (const member of removed) this.room.owners.noteGone(member, this.room.vault);
  }

  #returnToLobby(authority: Authority): void {
    const { roster } = this.room;
    this.#dismiss(authority, roster.playing());
    for (const member of roster.members)
      roster.change(member, { playing: false, ready: member.entry.bot });
  }

  /** Their players leave on the next tick. The game hears of all before any stacks are moved. */
  #dismiss(authority: Authority, members: readonly MemberRecord[]): void {
    const { game, vault } = this.room;
    for (const { entry } of members) game.roomLogic?.leaving?.(authority, entry);
    for (const member of members) {
      vault.store(authority, bodyOf(authority, member), vaultKey(member));
      this.#leaving.push(member.seat);
    }
  }
}

/** [rooms.roster] */
function waitsToPlay({ seat, entry, hasRoster, removal }: MemberRecord): boolean {
  return seat !== 0 && !entry.playing && (hasRoster || entry.bot) && removal === null;
}

function bodyOf({ match }: Authority, { seat }: MemberRecord): number {
  return match.bodyOf(seat)?.id ?? 0;
}

function vaultKey({ identity }: MemberRecord): VaultKey {
  return { identity, name: new Uint8Array() };
}
