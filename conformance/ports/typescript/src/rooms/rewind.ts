/** Lag compensation: the server rebuilds the picture that a client drew. [rooms.rewind] */

import { itemAt } from "../lists.js";
import { divFloor } from "../math/integer.js";
import { isMover, type Body } from "../physics/body.js";
import { addTicks, isAfter, ticksBetween } from "../rollback/ticks.js";
import { span, TICK_PARTS } from "../tuning/place.js";
import type { State } from "../world/state.js";
import { blend, MAX_EXTRAPOLATION, MAX_SPAN, type Moment } from "./drawing/blend.js";

export interface Rewound {
  /** Whether it is the moment's own picture, and not the nearest state that is allowed. */
  readonly exact: boolean;
  readonly bodies: Body[];
}

/** `kept` has at least one state, in order. `now` is the server's tick, and `cap` is in ticks. */
export function rewind(
  kept: readonly State[],
  now: number,
  cap: number,
  seat: number,
  moment: Moment,
): Rewound {
  const latest = itemAt(kept, kept.length - 1);
  const claimed = claimedTick(moment, latest.settings.tickRate);
  const age = (tick: number): number => ticksBetween(tick, now);
  const earlier = kept.find(({ tick }) => tick === moment.tick);
  const later = kept.find(({ tick }) => tick === addTicks(moment.tick, moment.span));
  const isAllowed = moment.span <= MAX_SPAN && age(claimed) <= cap && age(moment.tick) <= 2 * cap;
  const exact = isAllowed && earlier !== undefined && later !== undefined;

  const recent = kept.filter(({ tick }) => age(tick) <= cap);
  const picture = exact
    ? blend(earlier, later, moment.parts)
    : (nearest(recent, claimed) ?? latest).bodies;
  // The client drew its own bodies where it predicted them.
  const isOwn = (body: Body): boolean => seat !== 0 && body.owner === seat && isMover(body);
  return { exact, bodies: picture.filter((body) => !isOwn(body)) };
}

/** The states that `rewind` may need: the latest one, and those of the 2 × `cap` ticks before. */
export class KeptStates {
  states: readonly State[] = [];

  constructor(private readonly cap: number) {}

  /** A state that is sent again, to heal a desync, is kept already. */
  keep(state: State): void {
    const latest = this.states.at(-1);
    if (latest !== undefined && !isAfter(state.tick, latest.tick)) return;
    const recent = this.states.filter(({ tick }) => ticksBetween(tick, state.tick) <= 2 * this.cap);
    this.states = [...recent, state];
  }
}

function claimedTick(moment: Moment, rate: number): number {
  const most = TICK_PARTS * moment.span + span(MAX_EXTRAPOLATION, rate);
  return addTicks(moment.tick, divFloor(Math.min(moment.parts, most), TICK_PARTS));
}

/** The sort is stable, so the earlier of two wins a tie. */
function nearest(states: readonly State[], tick: number): State | undefined {
  const distance = (state: State): number => Math.abs(ticksBetween(state.tick, tick));
  return states.toSorted((a, b) => distance(a) - distance(b))[0];
}
