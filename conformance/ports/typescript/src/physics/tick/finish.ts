/** Stages 8 and 9: the new bodies, and which of them fall asleep. */

import { addTo } from "../../lists.js";
import { turned } from "../../math/angle.js";
import { clampAbs, divCeil } from "../../math/integer.js";
import {
  add,
  clampEach,
  isZero,
  largest,
  rotate,
  rotation,
  subtract,
  vector,
  ZERO,
  type Vector,
} from "../../math/vector.js";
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

/** [physics.finish] [character.tick] */
function movedBody(tick: Tick, mover: Actor): Body {
  const { body, path, end, isDynamic } = mover;
  const velocity = limitSpeed(mover.walker?.ownVelocity ?? vector(end.x, end.y), body.maxSpeed);
  const spin = clampAbs(mover.spinOf(end.rim), maxSpin(mover.radius));
  const angle = turned(body.angle, path.turn);
  return {
    ...body,
    position: clampEach(positionAfter(mover, angle), MAX_POSITION),
    angle,
    velocity: isDynamic ? draggedVelocity(tick, velocity, body.drag, 1) : body.velocity,
    spin: isDynamic ? dragged(tick, spin, body.angularDrag, 1) : body.spin,
    acceleration: ZERO,
    rimAcceleration: 0,
    asleep: false,
    idle: idleAfter(tick, mover),
  };
}

/** It is the centre that follows the path. [shapes.finish] */
function positionAfter({ centre, path, structure }: Actor, angle: number): Vector {
  const moved = add(centre, path.move);
  return isZero(structure.centre)
    ? moved
    : subtract(moved, rotate(structure.centre, rotation(angle)));
}

/** Half a second. [physics.doze] */
function ticksToSleep({ rate }: Tick): number {
  return divCeil(rate, 2);
}

/** [physics.doze] [shapes.still] [joints.active] */
function idleAfter(tick: Tick, { body, pushed, motored, mean, end, path }: Actor): number {
  if (motored) return 0;
  const { sleepSpeed } = tick.world.settings;
  // A body that nothing supports must not fall asleep at the top of its arc.
  const limit = pushed ? sleepSpeed : Math.min(sleepSpeed, 1);
  const motion = pushed && tick.revision > 1 ? mean : end;
  const isStill = isSlowerThan(motion, limit) && largest(path.move) * tick.rate < limit;
  return isStill ? Math.min(body.idle + 1, ticksToSleep(tick)) : 0;
}

/**
 * The movers that are not ready to sleep, and all that a chain of pairs and joints leads to.
 * [physics.doze] [joints.wake]
 */
function findRestless(tick: Tick): Set<Actor> {
  const neighbours = new Map<Actor, Actor[]>();
  const connect = (a: Actor, b: Actor): void => {
    if (!a.isAwake || !b.isAwake) return;
    addTo(neighbours, a, b);
    addTo(neighbours, b, a);
  };
  for (const { a, b } of tick.pairs) connect(a.actor, b.actor);
  for (const { a, b } of tick.world.joints) connect(tick.actorOf(a), tick.actorOf(b));
  const restless = new Set(
    tick.movers.filter((mover) => idleAfter(tick, mover) < ticksToSleep(tick)),
  );
  // The loop also visits those that it adds.
  for (const mover of restless) {
    for (const neighbour of neighbours.get(mover) ?? []) restless.add(neighbour);
  }
  return restless;
}
