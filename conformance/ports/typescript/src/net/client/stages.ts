/** [net.stages] */

import { MS, SECOND } from "../../rollback/ticks.js";

export type ClientStage = keyof typeof STAGES;

/** What follows each stage, and how long it may last. */
export const STAGES = {
  greeting: { next: "measuring", deadline: 10 * SECOND },
  measuring: { next: "spawning", deadline: 5 * SECOND },
  spawning: { next: "loading", deadline: 5 * SECOND },
  loading: { next: "syncing", deadline: 10 * SECOND },
  syncing: { next: "playing", deadline: 30 * SECOND },
  playing: { next: "ended", deadline: Infinity },
  ended: { next: "ended", deadline: Infinity },
} as const;

/** How often a stage before `playing` repeats its packets. [tuning.client] */
export function handshakePeriod(stage: ClientStage): number {
  return stage === "loading" || stage === "syncing" ? 30 * MS : 15 * MS;
}

/** With `adaptive`, a stage repeats its packets slowly after this many times. [links.sending] */
export const QUICK_HANDSHAKES = 5;
export const SLOW_HANDSHAKE_PERIOD = 45 * MS;

/** How many pongs must match before the client asks for a seat. */
export const MEASURING_PONGS = 5;
