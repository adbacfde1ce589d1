import { divNearest } from "../math/integer.js";
import { addTicks, MS, ticksBetween } from "../rollback/ticks.js";
import { span, TICK_PARTS } from "./place.js";

/** With fewer pongs than this, none is taken for an outlier. */
const SETTLED_COUNT = 8;
const MAX_COUNT = 32;
const MAX_SPREAD = 60 * TICK_PARTS;

/**
 * The server's place at the arrival of a packet. [tuning.estimate]
 *
 * It does not depend on how the client has steered, so hearing of it late cannot make the lead
 * swing.
 */
export class Estimate {
  /** For a packet that was sent at the time `#anchor`. */
  place = 0;
  /** The usual size of a miss. */
  spread = 0;
  /** How many ordinary pongs have come since the last upset. */
  calm = 0;
  /** How much faster the server runs, in thousandths. Null with `steady`. [links.drift] */
  drift: number | null = null;
  #anchor = 0;
  #count = 0;
  /** The miss of the last pong, if that was an outlier. */
  #run = 0;

  constructor(private readonly rate: number) {}

  /** For a packet that is sent at this time. */
  placeAt(time: number): number {
    if (this.drift !== null) return this.#driftedPlaceAt(time, this.drift);
    return addTicks(this.place, span(ticksBetween(this.#anchor, time), this.rate));
  }

  /** Takes in where a packet found the server, and says whether that was ordinary. */
  hear(sent: number, place: number): boolean {
    const isFirst = this.#count === 0;
    this.place = isFirst ? place : this.placeAt(sent);
    this.#anchor = sent;
    if (isFirst) {
      this.#count = 1;
      return false;
    }
    const miss = ticksBetween(this.place, place);
    const gate = 3 * this.spread + 192;
    const isOrdinary = this.#count < SETTLED_COUNT || Math.abs(miss) <= gate;
    if (isOrdinary) this.#blend(miss);
    else if (Math.sign(miss) === Math.sign(this.#run)) this.#changeRoute(miss);
    else this.#doubt(miss, gate);
    this.spread = Math.min(this.spread, MAX_SPREAD);
    return isOrdinary;
  }

  /** [links.drift] */
  #driftedPlaceAt(time: number, drift: number): number {
    const passed = span(ticksBetween(this.#anchor, time), this.rate);
    return addTicks(this.place, divNearest(passed * (1000 + drift), 1000));
  }

  /** [links.drift] */
  get #mustFollowQuickly(): boolean {
    return this.drift !== null && (this.drift !== 0 || this.spread > span(50 * MS, this.rate));
  }

  #blend(miss: number): void {
    this.#run = 0;
    this.calm += 1;
    this.#count = Math.min(this.#count + 1, MAX_COUNT);
    if (this.#mustFollowQuickly) this.#count = Math.min(this.#count, SETTLED_COUNT);
    this.place = addTicks(this.place, divNearest(miss, this.#count));
    this.spread += divNearest(Math.abs(miss) - this.spread, this.#count);
  }

  /** One outlier may be a fluke. */
  #doubt(miss: number, gate: number): void {
    this.#run = miss;
    this.spread += divNearest(gate - this.spread, MAX_COUNT);
  }

  /** Two on the same side are not. */
  #changeRoute(miss: number): void {
    this.place = addTicks(this.place, Math.abs(miss) < Math.abs(this.#run) ? miss : this.#run);
    this.#count = SETTLED_COUNT;
    this.#run = 0;
    this.calm = 0;
  }
}
