import { attempt } from "../../errors.js";
import type { InputBounds } from "../../links/policy.js";
import { InputRegistry } from "../../rollback/input-registry.js";
import { NEUTRAL_INPUT, type SeatInput } from "../../rollback/input.js";
import { addTicks, isAfter, ticksBetween } from "../../rollback/ticks.js";
import { readInputs } from "../../wire/inputs.js";
import type { Packet } from "../../wire/packet.js";
import { expand, shortDistance, shorten } from "../../wire/short-ticks.js";
import type { ServerHistory } from "./server-history.js";
import type { Replicator } from "./replicator.js";

/** Each peer has its own registry, and uses this seat in it, so that a spectator has one too. */
const REGISTRY_SEAT = 1;

/** What a server does for a peer that has a seat. A spectator's seat is 0. */
export class SeatedPeer {
  /** For how many ticks its input has had to be repeated, wrapped to 16 bits. [net.sequence] */
  missed = 0;
  /** How many ticks must still run before `missed` counts. Null until it has sent an input. */
  #ticksOfGrace: number | null = null;
  #latestSequence: number | null = null;
  /** For how many ticks in a row it has had no input in time. [links.neutral] */
  #ticksWithoutInput = 0;
  readonly #registry: InputRegistry;

  constructor(
    readonly seat: number,
    readonly replicator: Replicator,
    private readonly serverHistory: ServerHistory,
    private readonly bounds: InputBounds,
  ) {
    this.#registry = new InputRegistry(serverHistory.state.tick, bounds.capacity, bounds.ahead);
  }

  /** The tick of the latest input that is stored. */
  get latestInputTick(): number | null {
    return this.#registry.latestTick(REGISTRY_SEAT);
  }

  /** It gives false if the peer has misbehaved. [net.misbehaviour] */
  receive(packet: Packet<"inputs" | "progress" | "resync">, now: number): boolean {
    if (packet.kind === "inputs") return this.#takeInputs(packet);
    if (isAfter(packet.tick, this.serverHistory.state.tick)) return false;
    if (packet.kind === "progress") this.replicator.noteProgress(packet, now);
    else this.replicator.requestResync(packet.tick);
    return true;
  }

  /** Its part of a tick's frame: its input, if that has come. [net.tick] */
  takeInput(tick: number): SeatInput[] {
    const input = this.#registry.exact(REGISTRY_SEAT, tick);
    this.#registry.seal(tick);
    if (this.#ticksOfGrace === 0 && input === null) this.missed = shorten(this.missed + 1);
    if (this.#ticksOfGrace !== null) this.#ticksOfGrace = Math.max(this.#ticksOfGrace - 1, 0);
    // [links.neutral]
    this.#ticksWithoutInput = input === null ? this.#ticksWithoutInput + 1 : 0;
    const hasTimedOut = input === null && this.#ticksWithoutInput === this.bounds.timeout;
    if (hasTimedOut) return [{ seat: this.seat, input: NEUTRAL_INPUT }];
    return input === null ? [] : [{ seat: this.seat, input }];
  }

  /** [net.inputs] */
  #takeInputs({ sequence, ack, last, count, bytes }: Packet<"inputs">): boolean {
    const { state, layout } = this.serverHistory;
    const inputs = attempt(() => readInputs(layout, count, bytes));
    const ackTick = expand(ack, state.tick);
    if (inputs === undefined || isAfter(ackTick, state.tick)) return false;

    const first = addTicks(expand(last, state.tick), 1 - count);
    if (count > 0 && this.#ticksOfGrace === null) this.#countMissedFrom(first, state.tick);
    for (const [index, input] of inputs.entries()) {
      this.#registry.store(REGISTRY_SEAT, { tick: addTicks(first, index), input });
    }
    if (this.#latestSequence === null || shortDistance(this.#latestSequence, sequence) >= 0) {
      this.#latestSequence = sequence;
      this.replicator.acknowledge(ackTick);
    }
    return true;
  }

  /**
   * The first input may be for a tick that has run already. Those since then were missed.
   * [net.sequence]
   */
  #countMissedFrom(first: number, serverTick: number): void {
    const alreadyRun = ticksBetween(first, serverTick) + 1;
    this.missed = shorten(Math.max(alreadyRun, 0));
    this.#ticksOfGrace = Math.max(-alreadyRun, 0);
  }
}
