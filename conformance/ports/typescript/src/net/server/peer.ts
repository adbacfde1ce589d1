import { elapsed, MS, SECOND } from "../../rollback/ticks.js";
import type { Packet } from "../../wire/packet.js";
import { SILENCE } from "../limits.js";
import type { Link } from "../link.js";
import { ResendTimer } from "../resend-timer.js";
import type { SeatedPeer } from "./seated-peer.js";

const PENDING_TIME = 20 * SECOND;
/** The server pings to learn the round trip, which paces the pieces that it sends again. */
const PING_PERIOD = 500 * MS;
const FAREWELL_TIME = SECOND;
const FAREWELL_PERIOD = 100 * MS;
/** The allowance is kept as time: it returns by itself, and each packet costs a millisecond. */
const PACKET_COST = MS;
const FULL_ALLOWANCE = 2000 * PACKET_COST;

/** A seated peer that has been dropped is told so for a while, in case of loss. [net.goodbye] */
interface Farewell {
  readonly goodbye: Packet<"goodbye">;
  readonly since: number;
}

/** A connection that a server has welcomed. It is *pending* until it is seated. [net.hello] */
export class Peer {
  seated: SeatedPeer | null = null;
  #farewell: Farewell | null = null;
  /** One timer for its pings and then its goodbyes. [tuning.server] */
  readonly #reminders = new ResendTimer(PING_PERIOD);
  readonly #connectedAt: number;
  #heardAt: number;
  #allowance = FULL_ALLOWANCE;

  constructor(
    readonly id: number,
    readonly origin: number,
    readonly link: Link,
    readonly welcome: Packet<"welcome">,
    now: number,
  ) {
    this.#connectedAt = this.#heardAt = now;
  }

  get isDropped(): boolean {
    return this.#farewell !== null;
  }

  /** Whether `admitPacket` would give true. [net.misbehaviour] */
  hasAllowance(now: number): boolean {
    return this.#allowance + elapsed(this.#heardAt, now) >= PACKET_COST;
  }

  /** Counts a packet, and gives false if it is one too many. [net.misbehaviour] */
  admitPacket(now: number): boolean {
    const returned = elapsed(this.#heardAt, now);
    this.#allowance = Math.min(this.#allowance + returned, FULL_ALLOWANCE) - PACKET_COST;
    this.#heardAt = now;
    return this.#allowance >= 0;
  }

  /** [net.hello] [net.silence] [net.whole] [net.goodbye] */
  hasTimedOut(now: number): boolean {
    if (this.#farewell !== null) return elapsed(this.#farewell.since, now) >= FAREWELL_TIME;
    if (this.seated === null) return elapsed(this.#connectedAt, now) >= PENDING_TIME;
    return elapsed(this.#heardAt, now) >= SILENCE || this.seated.replicator.hasStalled(now);
  }

  /** A seated peer is told its seat again. It gives true if the peer needs one. [net.spawn] */
  answerSpawn(challenge: number): boolean {
    if (challenge !== this.welcome.challenge) return false;
    if (this.seated !== null) this.link.send({ kind: "spawned", seat: this.seated.seat });
    return this.seated === null;
  }

  /** [net.goodbye] */
  beginFarewell(goodbye: Packet<"goodbye">, now: number): void {
    this.#farewell = { goodbye, since: now };
    this.#reminders.period = FAREWELL_PERIOD;
  }

  /** Sends its ping, or its goodbye again, if that is due. [tuning.server] */
  remind(now: number): void {
    if (this.seated === null || !this.#reminders.fire(now)) return;
    if (this.#farewell === null) this.link.ping(now);
    else this.link.send(this.#farewell.goodbye);
  }
}
