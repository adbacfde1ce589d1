import { ensure } from "../../errors.js";
import type { Server } from "../../net/server/server.js";
import { hides } from "../declarations.js";
import type { Moment } from "../drawing/blend.js";
import type { RoomGame } from "../game.js";
import type { Owner } from "../inventory/owner-list.js";
import { readVaultFile, writeVault } from "../inventory/vault-file.js";
import { Vault } from "../inventory/vault.js";
import type { Member, Round } from "../protocol/letters.js";
import type { FieldValue, Message } from "../protocol/values.js";
import { rewind, type Rewound } from "../rewind.js";
import { Inbox } from "./inbox.js";
import { botEntry, MemberRecord } from "./member.js";
import { Owners } from "./owners.js";
import { RoomHost, type RoomHostOptions } from "./room-host.js";
import type { Room, RoomSettings } from "./room.js";
import { Roster } from "./roster.js";
import { LOBBY, Rounds } from "./rounds.js";

export interface RoomServerOptions extends RoomHostOptions {
  readonly game: RoomGame;
  readonly settings: RoomSettings;
  /** For each message that the game is given. */
  readonly onMessage?: (message: Message) => void;
}

/** A server with a room. */
export class RoomServer {
  /** Give the datagrams and the updates to this. */
  readonly server: Server;
  readonly #room: Room;
  readonly #host: RoomHost;

  /** It throws `out_of_range` if frames would reveal what the game hides. [rooms.schema] */
  constructor(
    private readonly options: RoomServerOptions,
    now: number,
  ) {
    const { game, settings, state, replication } = options;
    ensure(replication === "state" || !hides(game.room), "out_of_range");
    const roster = new Roster();
    for (const { seat } of state.players) {
      roster.add(new MemberRecord({ ...botEntry(game.room, seat), playing: true }, null));
    }
    this.#room = {
      game,
      settings,
      roster,
      rounds: new Rounds(roster),
      inbox: new Inbox(game, roster, options.onMessage),
      vault: new Vault(game.room),
      owners: new Owners(),
    };
    this.#host = new RoomHost(this.#room, options, now);
    this.server = this.#host.server;
  }

  /** In order of identity. */
  get roster(): Member[] {
    return this.#room.roster.members.map(({ entry }) => entry);
  }

  get round(): Round {
    return this.#room.rounds.current;
  }

  get vault(): Vault {
    return this.#room.vault;
  }

  /** In order of identity. [identities.owners] */
  get owners(): Owner[] {
    return this.#room.owners.list;
  }

  /**
   * Replaces the vault's entries and the owners, before any peer has joined. A file with an error
   * throws it, and changes nothing. The default limit is 100000 owners. [identities.vault]
   */
  loadVault(file: Uint8Array, ownerLimit?: number): void {
    const { entries, owners } = readVaultFile(this.options.game.room, file);
    this.vault.replace(entries);
    this.#room.owners.replace(owners, ownerLimit);
  }

  /** The file of the vault's entries and the owners. [identities.vault] */
  saveVault(): Uint8Array {
    return writeVault(this.options.game.room, this.vault.entries, this.owners);
  }

  /** The delay is in ticks. It does nothing while a round is announced. [rooms.rounds] */
  startRound(level: number, delay: number): void {
    this.#room.rounds.announce(this.round.number + 1, level, this.server.state.tick, delay);
  }

  /** [rooms.rounds] */
  returnToLobby(delay: number): void {
    this.#room.rounds.announce(LOBBY, this.round.level, this.server.state.tick, delay);
  }

  /** The member is removed on the next tick, and its peer is dropped then. [rooms.away] */
  kick(identity: bigint, text = ""): void {
    const member = this.#room.roster.find(identity);
    if (member?.removal !== null) return;
    member.removal = "kicked";
    member.goodbyeText = text;
  }

  /**
   * The member sees the surroundings of that seat, until the seat's member is removed. [rooms.near]
   */
  watch(identity: bigint, seat: number): void {
    const member = this.#room.roster.find(identity);
    if (member !== undefined) member.watching = seat;
  }

  /** To one member, or to `EVERYONE`. It throws the errors of [rooms.values]. [rooms.messages] */
  send(to: bigint, number: number, values: readonly FieldValue[]): void {
    this.#room.inbox.send(to, number, values);
  }

  /** What a member drew at a moment, or null if it has been sent no state. [rooms.rewind] */
  seenBy(identity: bigint, moment: Moment): Rewound | null {
    const member = this.#room.roster.find(identity);
    const kept = member === undefined ? [] : this.#host.statesSeenBy(member);
    if (member === undefined || kept.length === 0) return null;
    return rewind(kept, this.server.state.tick, this.options.rewindTicks, member.seat, moment);
  }
}
