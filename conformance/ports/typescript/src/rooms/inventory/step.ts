/** The steps of a transaction, and its result. [rooms.transaction] */

export const ACTIONS = [
  "add",
  "remove",
  "move",
  "split",
  "merge",
  "transfer",
  "open",
  "close",
] as const;
export type Action = (typeof ACTIONS)[number];

export const OUTCOMES = [
  "done",
  "invalid",
  "no_access",
  "out_of_reach",
  "forbidden",
  "too_few",
  "no_room",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const MAX_STEPS = 16;

/** An action ignores the fields that it does not need. */
export interface Step {
  readonly action: Action;
  readonly body: number;
  readonly toBody: number;
  readonly slot: number;
  readonly toSlot: number;
  readonly item: number;
  readonly count: number;
}

export interface Result {
  readonly outcome: Outcome;
  /** The index of the step that failed, or 0. */
  readonly step: number;
}
