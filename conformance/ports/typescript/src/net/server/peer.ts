import { elapsed, MS, SECOND } from "../../rollback/ticks.js";
import type { Packet } from "../../wire/packet.js";
import { SILENCE, type Link } from "../link.js";
import { Repeater } from "../repeater.js";
import type { Guest } from "./guest.js";

const PENDING_TIME = 20 * SECOND;
const FAREWELL_TIME = SECOND;
const FAREWELL_PERIOD = 100 * MS;
/** The allowance is kept as time: it returns by itself, and each packet costs a millisecond. */
const PACKET_COST = MS;
const FULL_ALLOWANCE = 2000 * PACKET_COST;

/** A connection that a server has welcomed. It is *pending* until it is a guest. [net.hello] */
export class Peer {
  guest: Guest | null = null;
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

  /** Counts a packet, and gives false if it is one too many. [net.misbehaviour] */
  admitPacket(now: number): boolean {
    const returned = elapsed(this.#heardAt, now);
    this.#allowance = Math.min(this.#allowance + returned, FULL_ALLOWANCE) - PACKET_COST;
    this.#heardAt = now;
    return this.#allowance >= 0;
  }

  /** [net.hello] [net.silence] [net.whole] */
  hasTimedOut(now: number): boolean {
    if (this.guest === null) return elapsed(this.#connectedAt, now) >= PENDING_TIME;
    return elapsed(this.#heardAt, now) >= SILENCE || this.guest.hasStalled(now);
  }
}

/** A seated peer that has been dropped is told so for a while, in case of loss. [net.goodbye] */
export class Farewell {
  readonly #repeats = new Repeater(FAREWELL_PERIOD);

  constructor(
    readonly peer: Peer,
    private readonly goodbye: Packet<"goodbye">,
    private readonly since: number,
  ) {}

  isOver(now: number): boolean {
    return elapsed(this.since, now) >= FAREWELL_TIME;
  }

  sendDue(now: number): void {
    if (this.#repeats.fire(now)) this.peer.link.send(this.goodbye);
  }
}
