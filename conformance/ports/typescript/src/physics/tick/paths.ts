/** Stage 6: overlaps part, and each body gets its path. */

import { RADIAN } from "../../math/angle.js";
import { clampAbs, divNearest, divTrunc } from "../../math/integer.js";
import { add, clampEach } from "../../math/vector.js";
import type { Path } from "../geometry/figure.js";
import { hold, resetHold } from "../joints/hold.js";
import type { Actor } from "./actor.js";
import type { ContactPoint } from "./contact.js";
import { pathOf } from "./flight.js";
import { isSlowerThan, noMotion } from "./motion.js";
import { solveTotals } from "./solver.js";
import type { Tick } from "./tick.js";

const PARTING_PASSES = 4;
/** Overlaps part no faster than this. */
const PARTING_SPEED = 300_000;
const MAX_SHOVE = 2 ** 16;

/** [physics.parting] [physics.rest] */
export function settlePaths(tick: Tick): void {
  partOverlaps(tick);
  for (const mover of tick.movers) {
    comeToRest(tick, mover);
    mover.path = shovedPath(tick, mover);
  }
}

/** It moves the bodies without speeding them up. [physics.parting] [joints.parting] */
function partOverlaps(tick: Tick): void {
  for (const contact of tick.contacts) {
    contact.totals = [0, 0];
    for (const point of contact.points) contact.goals[point.index] = partingGoal(tick, point);
  }
  for (const joint of tick.joints) resetHold(joint, () => 0);
  for (let pass = 0; pass < PARTING_PASSES; pass++) {
    for (const joint of tick.joints) hold(joint, "shove");
    for (const contact of tick.forward) solveTotals(contact, contact.goals, "shove");
  }
}

/** [physics.parting] */
function partingGoal({ rate }: Tick, { excess, gap }: ContactPoint): number {
  if (excess === 0) return -Math.max(gap, 0);
  return Math.min(divTrunc(excess, 2) + 2, divTrunc(PARTING_SPEED, rate));
}

/** [physics.rest] [joints.active] */
function comeToRest({ rate }: Tick, mover: Actor): void {
  if (!mover.pushed || mover.motored || !isSlowerThan(mover.mean, 100)) return;
  mover.mean = noMotion();
  if (isSlowerThan(mover.end, divTrunc(1200, rate))) mover.end = noMotion();
}

/** [physics.parting] */
function shovedPath(tick: Tick, mover: Actor): Path {
  const { move, turn } = pathOf(tick, mover);
  const { shove, radius } = mover;
  return {
    move: add(move, clampEach(shove, MAX_SHOVE)),
    turn: turn + divNearest(clampAbs(shove.rim, MAX_SHOVE) * RADIAN, radius),
  };
}
