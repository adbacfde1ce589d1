/** A body that is pressed or pulled gets more rotational inertia for a tick. [shapes.stiffening] */

import { ONE, ratio, scale } from "../../math/fixed.js";
import { mulDivTrunc, mulShiftRound } from "../../math/products.js";
import { add, along, length, negate, ZERO, type Vector } from "../../math/vector.js";
import { totalImpulse } from "../world.js";
import type { Actor } from "./actor.js";
import type { Meeting } from "./contact.js";
import { SHARE_BITS, shareOf, WHOLE_SHARE } from "./rows.js";
import type { Tick } from "./tick.js";

type Loads = Map<Actor, number>;

export function stiffen(tick: Tick, meetings: readonly Meeting[]): void {
  const loads = pressures(meetings);
  addTensions(tick, loads);
  for (const [actor, load] of loads) {
    if (actor.turnFactor === 0) continue;
    const unit = actor.radius * tick.substeps * tick.rate;
    const extra = scale(ratio(Math.min(load, 64 * unit), unit), actor.turnFactor);
    actor.turnFactor = ratio(actor.turnFactor, ONE + extra);
  }
}

/** The pushes of flat faces that cancel out. */
function pressures(meetings: readonly Meeting[]): Loads {
  const sums = new Map<Actor, { net: Vector; total: number }>();
  const press = (actor: Actor, direction: Vector, impulse: number, share: number): void => {
    const push = along(direction, mulShiftRound(impulse, share, SHARE_BITS));
    const { net, total } = sums.get(actor) ?? { net: ZERO, total: 0 };
    sums.set(actor, { net: add(net, push), total: total + size(push) });
  };
  for (const { a, b, manifold, cached } of meetings) {
    if (manifold.points.length < 2 || cached === undefined) continue;
    const share = shareOf(a.actor, b.actor);
    press(a.actor, negate(manifold.normal), totalImpulse(cached), share);
    press(b.actor, manifold.normal, totalImpulse(cached), WHOLE_SHARE - share);
  }
  return new Map([...sums].map(([actor, { net, total }]) => [actor, 128 * (total - size(net))]));
}

function size({ x, y }: Vector): number {
  return Math.abs(x) + Math.abs(y);
}

/** [joints.inertia] */
function addTensions({ activeJoints }: Tick, loads: Loads): void {
  for (const joint of activeJoints) {
    const tension = joint
      .wholeImpulses()
      .reduce(
        (sum, impulse, row) => (row === joint.layout.angleRow ? sum : sum + Math.abs(impulse)),
        0,
      );
    for (const { actor, anchor, radius, reach, share } of [joint.a, joint.b]) {
      if (!actor.isDynamic || actor.body.lockRotation) continue;
      const fraction = ratio(radius, reach);
      actor.turnFactor = Math.min(actor.turnFactor, scale(256 * fraction, fraction));
      const pull = mulShiftRound(tension, share, SHARE_BITS);
      loads.set(actor, (loads.get(actor) ?? 0) + mulDivTrunc(pull, length(anchor), radius));
    }
  }
}
