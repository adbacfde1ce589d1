import { attempt } from "../../errors.js";
import type { Authority } from "../../games/authority.js";
import type { Host, Loss, SeatChanges } from "../../net/server/host.js";
import type { Peer } from "../../net/server/peer.js";
import { Server, type ServerOptions } from "../../net/server/server.js";
import { elapsed, MS } from "../../rollback/ticks.js";
import { copyState, type State } from "../../world/state.js";
import { hides } from "../declarations.js";
import { decodeRoomPacket, ROOMS_FEATURE, type Profile } from "../protocol/packets.js";
import { KeptStates } from "../rewind.js";
import {
  admitGuest,
  admitMember,
  findReturning,
  firstLetters,
  lowestFreeSeat,
  type Decision,
  type Secrets,
} from "./admission.js";
import { Connection, type Received } from "./connection.js";
import type { MemberRecord } from "./member.js";
import { RoomTick } from "./room-tick.js";
import type { Room } from "./room.js";
import { Views } from "./views.js";

export interface RoomHostOptions extends ServerOptions, Secrets {
  /** The `cap` of lag compensation. [rooms.rewind] */
  readonly rewindTicks: number;
  /** The key that the transport has authenticated for a peer, if any. [identities.owners] */
  readonly keyOf?: (peer: number) => Uint8Array | null;
}

/** It joins a room to its server: it turns peers into members, and serves their connections. */
export class RoomHost implements Host {
  readonly features = ROOMS_FEATURE;
  readonly server: Server;
  readonly #tick: RoomTick;
  readonly #connections = new Map<Peer, Connection>();
  /** The identity in each peer's first `join`. */
  readonly #firstClaims = new WeakMap<Peer, bigint>();
  /** Those of each member's present connection. */
  readonly #views = new WeakMap<MemberRecord, Views>();
  /** The state of every tick, unless the game hides something. */
  readonly #publicStates: KeptStates | null;

  constructor(
    private readonly room: Room,
    private readonly options: RoomHostOptions,
    now: number,
  ) {
    this.server = new Server(options, now, this);
    this.#tick = new RoomTick(room);
    this.#publicStates = hides(room.game.room) ? null : new KeptStates(options.rewindTicks);
    this.#publicStates?.keep(copyState(options.state));
  }

  /** The states that a member may have drawn. [rooms.rewind] */
  statesSeenBy(member: MemberRecord): readonly State[] {
    return (this.#publicStates ?? this.#views.get(member)?.kept)?.states ?? [];
  }

  /** A client with the feature may be returning, or a spectator. [rooms.join] */
  isFullFor(features: number): boolean {
    return (features & ROOMS_FEATURE) === 0 && lowestFreeSeat(this.room) === undefined;
  }

  /** [rooms.join] */
  spawn(peer: Peer): void {
    this.#carryOut(peer, admitGuest(this.room));
  }

  /** [rooms.packets] */
  receive(peer: Peer, bytes: Uint8Array): boolean {
    const packet = attempt(() => decodeRoomPacket(bytes));
    if (packet === undefined || (peer.welcome.features & ROOMS_FEATURE) === 0) return false;
    if (packet.kind !== "join")
      return this.#connections.get(peer)?.receive(packet, this.server.now) ?? true;
    if (peer.answerSpawn(packet.challenge)) this.#join(peer, packet);
    return true;
  }

  /** [rooms.away] */
  lose(peer: Peer, { reason, isInterruption, saidGoodbye }: Loss): void {
    const connection = this.#connections.get(peer);
    if (connection === undefined) return;
    const { member } = connection;
    if (saidGoodbye) connection.readLetters(this.server.now);
    this.#detach(connection);
    if (isInterruption && member.hasRoster && member.removal === null) {
      member.absence = { duration: 0, countedAt: this.server.now };
      this.room.roster.change(member, { away: true });
    } else member.removal ??= reason;
  }

  /** It reads the streams in order of identity. [rooms.rounds] [rooms.stream] */
  beforeTicks(): void {
    for (const { connection } of this.room.roster.members) {
      if (connection === null) continue;
      if (!connection.readLetters(this.server.now)) this.server.drop(connection.peer, "misbehaved");
      else if (connection.isOverloaded) this.server.drop(connection.peer, "timed_out");
    }
    for (const member of this.room.roster.members) this.#countAbsence(member);
  }

  /** [rooms.rounds] */
  beginTick(tick: number): SeatChanges {
    return this.#tick.begin(tick);
  }

  /** A member who was kicked is gone after this, so its peer is dropped. [rooms.away] */
  runLogic(authority: Authority): void {
    this.#tick.finish(authority);
    for (const { member, peer } of this.#connections.values()) {
      if (member.removal === null) this.#views.get(member)?.noteEffects(authority.match);
      else this.server.drop(peer, member.removal, member.goodbyeText);
    }
    this.#publicStates?.keep(authority.match.snapshot());
  }

  /** [rooms.stream] */
  afterTicks(): void {
    for (const { channel } of this.#connections.values()) channel?.flush(this.server.now);
  }

  /** [rooms.join] */
  #join(peer: Peer, profile: Profile): void {
    const key = this.options.keyOf?.(peer.id) ?? null;
    const firstClaim = this.#firstClaims.get(peer) ?? profile.identity;
    this.#firstClaims.set(peer, firstClaim);
    // [identities.join]
    const hasChangedClaim =
      firstClaim !== profile.identity && (key !== null || !this.room.owners.isEmpty);
    const decision =
      findReturning(this.room, profile, key) ??
      (hasChangedClaim ? "denied" : admitMember(this.room, profile, this.options, key));
    const isMember = typeof decision === "object";
    if (isMember) this.room.owners.noteConnection(decision, key);
    if (isMember && this.room.roster.members.includes(decision)) this.#returnAs(peer, decision);
    else this.#carryOut(peer, decision);
  }

  /** [rooms.join] [identities.join] */
  #returnAs(peer: Peer, member: MemberRecord): void {
    const older = member.connection;
    if (older !== null) {
      // It is detached first, so that losing it does not remove the member.
      this.#detach(older);
      this.server.drop(older.peer, "kicked");
    }
    member.absence = null;
    this.room.roster.change(member, { away: false });
    this.#attach(peer, member);
  }

  /** [rooms.join] */
  #carryOut(peer: Peer, decision: Decision): void {
    if (typeof decision !== "string") {
      this.room.roster.add(decision);
      this.#attach(peer, decision);
    } else if (decision !== "deferred") this.server.drop(peer, decision);
  }

  /** [rooms.roster] */
  #attach(peer: Peer, member: MemberRecord): void {
    const { game, inbox, rounds } = this.room;
    const deliver = (received: Received): void => {
      inbox.add(member, received);
    };
    const connection = new Connection(game.room, member, peer, deliver, this.server.now);
    const views = new Views(game, connection, this.options.rewindTicks);
    connection.sendFirstLetters(firstLetters(this.room, member));
    if (rounds.announced !== null)
      connection.channel?.sendLetter({ kind: "round", ...rounds.announced });
    member.connection = connection;
    this.#connections.set(peer, connection);
    this.#views.set(member, views);
    this.server.seat(peer, member.seat, views);
  }

  /** [rooms.away] */
  #detach({ peer, member }: Connection): void {
    this.#connections.delete(peer);
    this.#views.delete(member);
    member.connection = null;
  }

  /**
   * The duration is summed, because the grace may be longer than the time takes to wrap.
   * [rooms.away]
   */
  #countAbsence(member: MemberRecord): void {
    if (member.absence === null) return;
    const { now } = this.server;
    const duration = member.absence.duration + elapsed(member.absence.countedAt, now);
    member.absence = { duration, countedAt: now };
    if (duration >= this.room.settings.graceMs * MS) member.removal ??= "timed_out";
  }
}
