import { SECOND } from "../rollback/ticks.js";
import { encode, uint32 } from "../world/bytes.js";
import { COOKIE_BYTES } from "./datagrams.js";
import { authenticate, concatBytes, equalInConstantTime } from "./primitives.js";
import type { Uptime } from "./side.js";

const PERIOD_TIME = 10 * SECOND;

/** A cookie proves that a client receives on its path, and costs no memory. [sealing.cookies] */
export class Cookies {
  #period = 0;
  #periodBegan = 0;

  constructor(private readonly secret: Uint8Array) {}

  update(uptime: Uptime): void {
    if (!uptime.hasPassed(PERIOD_TIME, this.#periodBegan)) return;
    this.#period += 1;
    this.#periodBegan = uptime.now;
  }

  make(ephemeralKey: Uint8Array, path: Uint8Array, period = this.#period): Uint8Array {
    const input = concatBytes(encode(uint32, period), ephemeralKey, path);
    return authenticate(this.secret, input).subarray(0, COOKIE_BYTES);
  }

  isValid(cookie: Uint8Array, ephemeralKey: Uint8Array, path: Uint8Array): boolean {
    return [this.#period, this.#period - 1].some(
      (period) => period >= 0 && equalInConstantTime(cookie, this.make(ephemeralKey, path, period)),
    );
  }
}
