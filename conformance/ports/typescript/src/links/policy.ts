/** What a game may set for a side's policy, and the bounds that follow from it. [links.bounds] */

import { divCeil } from "../math/integer.js";
import type { DelaySettings } from "./input-delay.js";

export type Policy = "adaptive" | "steady";

export interface PolicyOptions {
  /** The default is `adaptive`. */
  readonly policy?: Policy;
}

export interface ServerPolicyOptions extends PolicyOptions {
  /** The most bytes a second for one peer. The default is 256000. [links.policy] */
  readonly peerBandwidth?: number;
  /**
   * With `adaptive`, a player's input becomes neutral after this long without one. The default is
   * 250, and 0 is never. [links.neutral]
   */
  readonly inputTimeoutMs?: number;
}

export interface ClientPolicyOptions extends PolicyOptions {
  /** With `adaptive` only. The default is no delay. [links.input-delay] */
  readonly inputDelay?: DelaySettings;
  /** How many ticks it may predict past its ghost. The default depends on the policy. */
  readonly history?: number;
}

/** How a server treats the inputs of a peer. Each is a number of ticks. */
export interface InputBounds {
  /** How early an input may be. */
  readonly ahead: number;
  /** How many inputs the registry keeps. */
  readonly capacity: number;
  /** After how many ticks in a row without an input the seat's is neutral, or 0 for never. */
  readonly timeout: number;
}

const STEADY_INPUTS: InputBounds = { ahead: 120, capacity: 300, timeout: 0 };
const DEFAULT_INPUT_TIMEOUT_MS = 250;

export function isAdaptive({ policy }: PolicyOptions): boolean {
  return policy !== "steady";
}

/** [links.bounds] [links.neutral] */
export function inputBounds(options: ServerPolicyOptions, tickRate: number): InputBounds {
  if (!isAdaptive(options)) return STEADY_INPUTS;
  const { inputTimeoutMs = DEFAULT_INPUT_TIMEOUT_MS } = options;
  const ahead = 2 * tickRate;
  return {
    ahead,
    capacity: Math.max(ahead, STEADY_INPUTS.capacity),
    timeout: divCeil(inputTimeoutMs * tickRate, 1000),
  };
}

/** Undefined leaves the `history` of `steady`. */
export function historyFor(options: ClientPolicyOptions, tickRate: number): number | undefined {
  return options.history ?? (isAdaptive(options) ? 3 * tickRate : undefined);
}
