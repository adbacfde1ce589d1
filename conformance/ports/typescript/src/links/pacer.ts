import { clamp, divFloor } from "../math/integer.js";
import { elapsed, MS, SECOND } from "../rollback/ticks.js";
import { MAX_PACKET_BYTES, PIECE_BYTES } from "../wire/packet.js";
import { ageOf } from "./age.js";
import { RateController } from "./controller.js";
import { StampLog } from "./stamp-log.js";
import { STAMP_BYTES, type Stamp } from "./stamp.js";

export type Priority = "state" | "bulk" | "control";

const SIDES = {
  server: { tolerance: 50 * MS, reserved: 800 },
  client: { tolerance: 150 * MS, reserved: 2000 },
};

/** The priority of each kind of packet that is not `control`. */
const PRIORITIES: Readonly<Partial<Record<number, Priority>>> = {
  8: "state", // inputs
  9: "state", // snapshot
  11: "state", // frames
  16: "bulk", // stream
  18: "bulk", // note
};

/** What sealing, UDP and IP add to a packet. [links.stamps] */
const OVERHEAD_BYTES = 48;
const STAMP_PERIOD = 50 * MS;
const ALONE_PERIOD = 100 * MS;
/** A full level is worth this long of sending. */
const DEPTH = 50 * MS;
/** Levels are in millionths of a byte, so that each microsecond adds a whole number. */
const BYTE = SECOND;
const MIN_LEVEL = -4096 * BYTE;

/** [links.pacing] */
export function priorityOf([kind = 0]: Uint8Array): Priority {
  return PRIORITIES[kind] ?? "control";
}

/** It counts what a side sends, and says what may be sent. It queues nothing. [links.pacing] */
export class Pacer {
  readonly controller: RateController;
  readonly #log = new StampLog();
  readonly #reserved: number;
  /** `state` and `bulk` are the spare levels of those priorities. */
  readonly #levels: Record<"main" | "state" | "bulk", number>;
  #now: number;

  /** `most` is in bytes a second. */
  constructor(side: keyof typeof SIDES, most: number, now: number) {
    this.controller = new RateController(most, SIDES[side].tolerance);
    this.#reserved = SIDES[side].reserved;
    this.#levels = { main: this.controller.rate * DEPTH, state: 0, bulk: 0 };
    this.#now = now;
  }

  /** The most bytes for one `stream` packet. */
  get piece(): number {
    return clamp(divFloor(this.controller.rate, 16), 128, PIECE_BYTES);
  }

  get isStalled(): boolean {
    const since = this.#log.waitingSince;
    return since !== null && ageOf(since, this.#now) >= this.controller.patience;
  }

  get isCongested(): boolean {
    const { queue, threshold, hasLongTrips } = this.controller.meter;
    return this.isStalled || queue > threshold || hasLongTrips;
  }

  /** Everything else that the pacer does happens at this time. */
  advance(now: number): void {
    const duration = elapsed(this.#now, now);
    const fill = (level: "main" | "state" | "bulk", rate: number): void => {
      this.#levels[level] = Math.min(this.#levels[level] + rate * duration, rate * DEPTH);
    };
    fill("main", this.controller.rate);
    fill("state", this.#reserved);
    fill("bulk", divFloor(this.controller.rate, 4));
    this.#now = now;
  }

  maySend(priority: Priority): boolean {
    if (priority === "control" || this.#hasRoom(priority)) return true;
    return this.#levels[priority] > 0 && (priority === "state" || !this.isStalled);
  }

  /** Counts a packet that is sent, and gives its stamp if it gets one. [links.stamps] */
  send(size: number, priority: Priority): Stamp | null {
    const fits = size + STAMP_BYTES <= MAX_PACKET_BYTES;
    const getsStamp = fits && this.#log.isDue(STAMP_PERIOD, this.#now);
    const cost = size + (getsStamp ? STAMP_BYTES : 0) + OVERHEAD_BYTES;
    if (priority !== "control" && !this.#hasRoom(priority)) this.#take(priority, cost);
    this.#take("main", cost);
    this.#log.countSent(cost);
    return getsStamp ? this.#log.write(this.#now) : null;
  }

  /** The stamp to send alone, if one is due. [links.stamps] */
  endUpdate(): Stamp | null {
    return this.#log.isDue(ALONE_PERIOD, this.#now) ? this.send(0, "control") : null;
  }

  /** Counts a packet that has arrived. `size` includes its stamp. [links.reports] */
  receive(size: number, stamp: Stamp | null): void {
    this.#log.countReceived(size + OVERHEAD_BYTES);
    const confirmation = stamp && this.#log.read(stamp, this.#now);
    if (confirmation !== null) this.controller.confirm(confirmation);
  }

  #hasRoom(priority: "state" | "bulk"): boolean {
    const floor = priority === "state" ? -(this.piece + OVERHEAD_BYTES) * BYTE : 0;
    return !this.isStalled && this.#levels.main > floor;
  }

  #take(level: "main" | "state" | "bulk", cost: number): void {
    this.#levels[level] = Math.max(this.#levels[level] - cost * BYTE, MIN_LEVEL);
  }
}
