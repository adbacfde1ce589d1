import { clamp, divNearest } from "../math/integer.js";
import { ResendTimer } from "../net/resend-timer.js";
import { MS } from "../rollback/ticks.js";
import { span, TICK_PARTS } from "../tuning/place.js";

export interface DelaySettings {
  /** In ticks. `most` is at most a fifth of the tick rate. */
  readonly least: number;
  readonly most: number;
  /** The part of the round trip that gets no delay, in microseconds. */
  readonly undelayed: number;
}

export const NO_DELAY: DelaySettings = { least: 0, most: 0, undelayed: 0 };

const CHANGE_PERIOD = 250 * MS;
/** How far the delay must be from the wanted one before it changes, in 256ths of a tick. */
const HYSTERESIS = 192;
/** With this steering error or less, the client has gained the tick that it will not sample. */
const CAUGHT_UP_ERROR = 32;

/** An input delay that follows the round trip. [links.input-delay] */
export class InputDelay {
  /** In ticks. */
  delay: number;
  /** Whether the client is running a tick further ahead, so that the delay can shrink. */
  isShortening = false;
  /** It runs from the last change. Null before the first update. */
  #pause: ResendTimer | null = null;

  constructor(
    private readonly settings: DelaySettings,
    private readonly tickRate: number,
  ) {
    this.delay = settings.least;
  }

  /** `error` is that of the client's last steering. */
  update(time: number, rtt: number, error: number): void {
    const { least, most, undelayed } = this.settings;
    const delayed = span(rtt - undelayed, this.tickRate);
    const wanted = clamp(delayed, TICK_PARTS * least, TICK_PARTS * most);
    const excess = TICK_PARTS * this.delay - wanted;
    if (this.#pause === null) {
      this.#change(divNearest(wanted, TICK_PARTS), time);
    } else if (this.isShortening) {
      if (error <= CAUGHT_UP_ERROR) this.#change(this.delay - 1, time);
    } else if (this.#pause.isDue(time)) {
      if (excess <= -HYSTERESIS) this.#change(this.delay + 1, time);
      this.isShortening = excess >= HYSTERESIS;
    }
  }

  #change(delay: number, time: number): void {
    this.delay = delay;
    this.isShortening = false;
    this.#pause = new ResendTimer(CHANGE_PERIOD);
    this.#pause.fire(time);
  }
}
