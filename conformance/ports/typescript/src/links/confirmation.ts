/** What a pacer learns when one of its stamps is reported, and how two of those compare. */

import { divFloor, INT32_MAX } from "../math/integer.js";
import { elapsed, MS, SECOND } from "../rollback/ticks.js";
import { shortDistance } from "../wire/short-ticks.js";
import { ARRIVAL_UNIT } from "./stamp.js";

/** [links.reports] */
export interface Confirmation {
  readonly time: number;
  /** When the stamp was sent. */
  readonly sent: number;
  /** When it arrived, by the other side's clock, in units of 1024 µs. */
  readonly arrived: number;
  readonly rtt: number;
  /** What this side had sent, and the other side had received, by then. Each wraps. */
  readonly bytes: number;
  readonly packets: number;
  readonly received: number;
}

/** Two confirmations, of which `start` came first. [links.rounds] */
export interface Interval {
  readonly start: Confirmation;
  readonly end: Confirmation;
}

/** [links.delay] */
export function sending({ start, end }: Interval): number {
  return elapsed(start.sent, end.sent);
}

/** It is negative if the two stamps were reordered. [links.delay] */
export function arriving({ start, end }: Interval): number {
  return ARRIVAL_UNIT * shortDistance(start.arrived, end.arrived);
}

/** [links.rounds] */
export function growthOf(count: "bytes" | "packets" | "received", interval: Interval): number {
  return (interval.end[count] - interval.start[count]) >>> 0;
}

/** In bytes a second. [links.growth] */
export function sendingRate(interval: Interval): number {
  return perSecond(growthOf("bytes", interval), sending(interval));
}

/** In bytes a second. [links.rounds] */
export function deliveryRate(interval: Interval): number {
  return perSecond(growthOf("received", interval), arriving(interval));
}

/** In 256ths. [links.loss] */
export function lossOver(interval: Interval): number {
  const sent = Math.max(growthOf("bytes", interval), 1);
  return divFloor(256 * (sent - Math.min(growthOf("received", interval), sent)), sent);
}

/** [links.rounds] */
function perSecond(count: number, duration: number): number {
  return Math.min(divFloor(count * SECOND, Math.max(duration, MS)), INT32_MAX);
}
