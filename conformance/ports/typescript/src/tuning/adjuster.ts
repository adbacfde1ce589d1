import { DriftTracker } from "../links/drift.js";
import type { Policy } from "../links/policy.js";
import { clamp, divCeil, divFloor, divNearest, inRange } from "../math/integer.js";
import { addTicks, MS, ticksBetween } from "../rollback/ticks.js";
import { Estimate } from "./estimate.js";
import { span, TICK_PARTS } from "./place.js";

/** What a pong that matches tells the adjuster. */
export interface PongSample {
  /** When the packet that it answers was sent. */
  readonly sent: number;
  /** The server's, when that packet came. */
  readonly place: number;
  readonly rtt: number;
  readonly loss: number;
  /** For how many more ticks the server has had to repeat an input. */
  readonly missed: number;
}

export interface Steering {
  /** How far the client is behind where it should be, in 256ths of a tick. */
  readonly error: number;
  /** For its clock, in thousandths. */
  readonly pace: number;
  /** How many ticks to add, or to leave out if it is negative. */
  readonly jump: number;
}

const MAX_LEAD = 60 * TICK_PARTS;
/** In microseconds. [links.bounds] */
const MAX_ADAPTIVE_LEAD = 1500 * MS;

/** It keeps a client just far enough ahead that its inputs come in time. Lengths are in 256ths. */
export class Adjuster {
  readonly estimate: Estimate;
  /** The usual gap between two `inputs` packets. */
  spacing: number;
  /** How late the client samples because it is updated only once a frame. */
  lag = 0;
  /** For what the rest does not foresee, such as bursts of loss. */
  #cushion = 0;
  #rtt = 0;
  #loss = 0;
  #hasSteered = false;
  /** Null with `steady`. */
  readonly #tracker: DriftTracker | null;

  constructor(
    private readonly rate: number,
    policy: Policy = "steady",
  ) {
    this.#tracker = policy === "adaptive" ? new DriftTracker(rate) : null;
    this.estimate = new Estimate(rate);
    this.spacing = this.#span(16_667);
  }

  /** How early an input should arrive at the first try. [tuning.margin] */
  get margin(): number {
    const { spread } = this.estimate;
    // Time for enough repeats that about one input in 1000 loses them all.
    const repeats = 128 + divNearest(29 * Math.min(this.#loss, 128), 2);
    const retries = divNearest(this.spacing * repeats, 256);
    const forLuck = Math.max(retries + spread, 2 * spread + divFloor(retries, 2));
    return this.#span(15 * MS) + forLuck + this.lag + this.#cushion;
  }

  /** [tuning.estimate] [tuning.margin] */
  hear({ sent, place, rtt, loss, missed }: PongSample, isCongested = false): void {
    this.#track(sent, place, isCongested);
    this.#rtt = rtt;
    this.#loss = loss;
    const isSteady = this.estimate.hear(sent, place) && this.estimate.calm >= 24;
    const isTooTight = isSteady && inRange(missed, 1, divFloor(this.rate, 4));
    const growth = isTooTight ? this.#span(8 * MS) : -1;
    this.#cushion = clamp(this.#cushion + growth, 0, this.#span(100 * MS));
  }

  /** In microseconds. [tuning.margin] */
  noteGap(gap: number): void {
    this.spacing += divNearest(this.#span(clamp(gap, 0, 100 * MS)) - this.spacing, 8);
  }

  /** It rises fast and falls slowly. [tuning.margin] */
  noteLag(lag: number): void {
    const excess = clamp(lag, 0, this.#span(100 * MS)) - this.lag;
    this.lag += divFloor(excess, excess > 0 ? 4 : 32);
  }

  /** Only after it has heard a pong. [tuning.steer] */
  steer(now: number, place: number): Steering {
    const steering = this.#correct(now, place);
    // [links.drift]
    return { ...steering, pace: steering.pace + (this.estimate.drift ?? 0) };
  }

  /** [tuning.steer] */
  #correct(now: number, place: number): Steering {
    const oneWay = this.#span(divFloor(this.#rtt, 2));
    const lead = this.#tracker === null ? this.#steadyLead(oneWay) : this.#adaptiveLead(oneWay);
    const error = ticksBetween(place, addTicks(this.estimate.placeAt(now), lead - oneWay));
    const mustJump = !this.#hasSteered || Math.abs(error) > this.#span(250 * MS);
    const jump = mustJump ? divCeil(error, TICK_PARTS) : 0;
    this.#hasSteered = true;
    if (jump !== 0) this.estimate.calm = 0;
    return { error, pace: 1000 + clamp(divNearest(error * 60, TICK_PARTS), -60, 125), jump };
  }

  /** [tuning.steer] */
  #steadyLead(oneWay: number): number {
    return clamp(this.margin + oneWay, TICK_PARTS, MAX_LEAD);
  }

  /** [links.bounds] */
  #adaptiveLead(half: number): number {
    return clamp(this.margin + half, TICK_PARTS, this.#span(MAX_ADAPTIVE_LEAD));
  }

  /** [links.drift] */
  #track(sent: number, place: number, isCongested: boolean): void {
    if (this.#tracker === null) return;
    const before = this.#tracker.drift;
    this.#tracker.track(sent, place, isCongested);
    const { drift } = this.#tracker;
    this.estimate.drift = drift;
    if (isCongested || (before === 0 && drift !== 0)) this.estimate.calm = 0;
  }

  #span(duration: number): number {
    return span(duration, this.rate);
  }
}
