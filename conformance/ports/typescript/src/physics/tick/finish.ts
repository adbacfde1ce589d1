/** Stages 8 and 9: the new bodies, and which of them fall asleep. */

import { turned } from "../../math/angle.js";
import { clampAbs, divCeil } from "../../math/integer.js";
import { add, clampEach, largest, vector, ZERO } from "../../math/vector.js";
import { MAX_POSITION, type Body } from "../body.js";
import { limitSpeed, maxSpin } from "../speed.js";
import { FIRST_BODY_ID } from "../walls.js";
import type { Actor } from "./actor.js";
import { dragged, draggedVelocity } from "./flight.js";
import { isSlowerThan } from "./motion.js";
import type { Tick } from "./tick.js";

/**
 * Every body as the tick leaves it, in id order. [physics.finish] [physics.doze] [physics.sleep]
 */
export function finishBodies(tick: Tick): Body[] {
  const restless = findRestless(tick);
  const finish = (actor: Actor): Body => {
    if (!actor.isAwake) return actor.body;
    const body = movedBody(tick, actor);
    return restless.has(actor) ? body : { ...body, asleep: true, idle: 0, velocity: ZERO, spin: 0 };
  };
  return tick.actors.filter(({ body }) => body.id >= FIRST_BODY_ID).map(finish);
}

/** [physics.finish] */
function movedBody(tick: Tick, mover: Actor): Body {
  const { body, path, end, isDynamic } = mover;
  const velocity = limitSpeed(vector(end.x, end.y), body.maxSpeed);
  const spin = clampAbs(mover.spinOf(end.rim), maxSpin(mover.radius));
  return {
    ...body,
    position: clampEach(add(body.position, path.move), MAX_POSITION),
    angle: turned(body.angle, path.turn),
    velocity: isDynamic ? draggedVelocity(tick, velocity, body.drag, 1) : body.velocity,
    spin: isDynamic ? dragged(tick, spin, body.angularDrag, 1) : body.spin,
    acceleration: ZERO,
    rimAcceleration: 0,
    asleep: false,
    idle: idleAfter(tick, mover),
  };
}

/** Half a second. [physics.doze] */
function ticksToSleep({ rate }: Tick): number {
  return divCeil(rate, 2);
}

/** [physics.doze] */
function idleAfter(tick: Tick, { body, pushed, end, path }: Actor): number {
  const { sleepSpeed } = tick.world.settings;
  // A body that nothing supports must not fall asleep at the top of its arc.
  const limit = pushed ? sleepSpeed : Math.min(sleepSpeed, 1);
  const isStill = isSlowerThan(end, limit) && largest(path.move) * tick.rate < limit;
  return isStill ? Math.min(body.idle + 1, ticksToSleep(tick)) : 0;
}

/**
 * The movers that are not ready to sleep, and all that a chain of pairs joins to them.
 * [physics.doze]
 */
function findRestless(tick: Tick): Set<Actor> {
  const neighbours = new Map(tick.movers.map((mover): [Actor, Actor[]] => [mover, []]));
  for (const { a, b } of tick.pairs) {
    if (!a.isAwake || !b.isAwake) continue;
    neighbours.get(a)?.push(b);
    neighbours.get(b)?.push(a);
  }
  const restless = new Set(
    tick.movers.filter((mover) => idleAfter(tick, mover) < ticksToSleep(tick)),
  );
  // The loop also visits those that it adds.
  for (const mover of restless) {
    for (const neighbour of neighbours.get(mover) ?? []) restless.add(neighbour);
  }
  return restless;
}
