import { clamp, divFloor, divNearest } from "../math/integer.js";
import { elapsed, isAfter, MS, SECOND } from "../rollback/ticks.js";
import {
  arriving,
  deliveryRate,
  growthOf,
  lossOver,
  sending,
  sendingRate,
  type Confirmation,
  type Interval,
} from "./confirmation.js";
import { QueueMeter } from "./queue-meter.js";

const FIRST_RATE = 32_000;
const MIN_RATE = 1000;
/** A cut takes a share of the rate, in millionths. */
const WHOLE_SHARE = 1_000_000;
const SMALL_CUT = 125_000;
const LARGE_CUT = 500_000;
const CUT_MEMORY = 60 * SECOND;
/** After a longer gap between two confirmations, the link counts as having been idle. */
const MAX_GAP = 500 * MS;
const GROUP_CONFIRMATIONS = 4;
const WINDOW_PACKETS = 64;

/** A round or a window. */
interface Group {
  readonly start: Confirmation;
  /** How many confirmations it has after its start. */
  count: number;
  /** The least `queue` among those. */
  least: number;
}

/** It finds the rate at which a side may send, in bytes a second. [links.rounds] */
export class RateController {
  readonly meter: QueueMeter;
  rate: number;
  /** What the link carried when it was last congested, or 0. */
  ceiling = 0;
  /** The link's random loss, in 256ths. */
  usual = 0;

  #history: { last: Confirmation; round: Group; window: Group } | null = null;
  #cutAt: number | null = null;
  /** The rate to give back if a cut changes nothing. */
  #saved = 0;
  /** 1 while a queue has had a small cut or is draining, and 2 after a large cut. */
  #cuts = 0;
  /** The `least` of the last round that had a queue. */
  #judged = 0;
  /** How many windows in a row have had unusual loss. */
  #lossy = 0;
  /** The loss that caused the last cut. */
  #suspect = 0;

  constructor(
    private readonly most: number,
    tolerance: number,
  ) {
    this.meter = new QueueMeter(tolerance);
    this.rate = Math.min(FIRST_RATE, most);
  }

  /** How long a stamp may stay unconfirmed before the pacer is stalled. [links.pacing] */
  get patience(): number {
    const { queue, threshold } = this.meter;
    const trip = this.#history === null ? 2 * SECOND : this.#history.last.rtt - queue;
    return trip + threshold + 400 * MS;
  }

  confirm(end: Confirmation): void {
    const history = this.#history;
    const interval = history && { start: history.last, end };
    if (interval === null) this.meter.rebase(end);
    else this.meter.measure(interval);
    if (this.#cutAt !== null && elapsed(this.#cutAt, end.time) >= CUT_MEMORY) this.#cutAt = null;

    if (history === null || interval === null || wasIdle(interval)) {
      this.#history = { last: end, round: groupFrom(end), window: groupFrom(end) };
      return;
    }
    history.last = end;
    history.round = this.#extendRound(history.round, end);
    history.window = this.#extendWindow(history.window, end);
  }

  /** It gives the round that the next confirmation belongs to. */
  #extendRound(round: Group, end: Confirmation): Group {
    round.count += 1;
    round.least = Math.min(round.least, this.meter.queue);
    if (round.count < GROUP_CONFIRMATIONS) return round;
    if (!this.#isStale(round)) this.#endRound({ start: round.start, end }, round.least);
    return groupFrom(end);
  }

  /** It gives the window that the next confirmation belongs to. */
  #extendWindow(window: Group, end: Confirmation): Group {
    window.count += 1;
    const interval = { start: window.start, end };
    const packets = growthOf("packets", interval);
    if (window.count < GROUP_CONFIRMATIONS || packets < WINDOW_PACKETS) return window;
    if (!this.#isStale(window)) this.#answerLoss(interval);
    return groupFrom(end);
  }

  #isStale({ start }: Group): boolean {
    return this.#cutAt !== null && isAfter(this.#cutAt, start.sent);
  }

  #endRound(round: Interval, least: number): void {
    const { threshold } = this.meter;
    if (least > threshold) {
      this.#answerQueue(round, least);
      return;
    }
    this.#cuts = 0;
    if (this.#lossy === 0 && 2 * least <= threshold) this.#grow(round);
  }

  /** A delay that slowing down does not change is a longer route. [links.queues] */
  #answerQueue(round: Interval, least: number): void {
    const change = least - this.#judged;
    const slack = 25 * MS + 2 * this.meter.noise;
    this.#judged = least;
    if (this.#cuts === 0) {
      const share = clamp(least, SMALL_CUT, LARGE_CUT);
      this.#saved = this.rate;
      this.#cut(round, share);
      this.#cuts = share === LARGE_CUT ? 2 : 1;
    } else if (change < -slack) {
      this.#cuts = 1;
    } else if (this.#cuts === 1 || change > slack) {
      this.#cuts = 2;
      this.#cut(round, LARGE_CUT);
    } else {
      this.meter.rebase(round.end);
      this.#cuts = 0;
      this.#giveBack();
    }
  }

  /** [links.growth] */
  #grow(round: Interval): void {
    const tried = Math.min(sendingRate(round), this.rate);
    if (tried >= 2 * this.ceiling) this.ceiling = 0;
    const grown = this.ceiling === 0 ? 2 * tried : grownNear(this.ceiling, tried);
    this.rate = clamp(grown, this.rate, this.most);
  }

  /** A loss that slowing down does not change is random. [links.loss] */
  #answerLoss(window: Interval): void {
    const loss = lossOver(window);
    if (this.#lossy === 2) {
      this.#lossy = 0;
      if (2 * loss < this.#suspect) return;
      this.usual = Math.min(loss, this.#suspect);
      this.#giveBack();
    } else if (loss <= this.usual + divFloor(this.usual, 2) + 24) {
      this.#lossy = 0;
      if (this.ceiling === 0 || loss < this.usual) this.usual += divNearest(loss - this.usual, 8);
    } else if (++this.#lossy === 2) {
      this.#suspect = loss;
      this.#saved = this.rate;
      this.#cut(window, SMALL_CUT);
    }
  }

  #cut(interval: Interval, share: number): void {
    const delivered = deliveryRate(interval);
    const kept = divFloor(Math.min(this.rate, delivered) * (WHOLE_SHARE - share), WHOLE_SHARE);
    this.rate = Math.max(kept, MIN_RATE);
    this.ceiling = clamp(delivered, MIN_RATE, this.most);
    this.#cutAt = interval.end.time;
  }

  #giveBack(): void {
    this.rate = Math.max(this.rate, this.#saved);
    this.ceiling = 0;
  }
}

/** [links.rounds] */
function groupFrom(start: Confirmation): Group {
  return { start, count: 0, least: Infinity };
}

/** [links.rounds] */
function wasIdle(interval: Interval): boolean {
  return sending(interval) > MAX_GAP || arriving(interval) > MAX_GAP;
}

/** [links.growth] */
function grownNear(ceiling: number, tried: number): number {
  const slowly = tried + divFloor(tried, 4 * tried <= 5 * ceiling ? 32 : 8);
  const quickly = Math.min(tried + divFloor(tried, 2), divFloor(7 * ceiling, 8));
  return Math.max(slowly, quickly);
}
