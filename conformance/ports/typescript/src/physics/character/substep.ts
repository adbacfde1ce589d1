/** One substep of a character. [character.substep] */

import { portion, ratio } from "../../math/fixed.js";
import { divTrunc } from "../../math/integer.js";
import { add, along, mapEach, negate, project, type Vector } from "../../math/vector.js";
import { isNoPath } from "../geometry/figure.js";
import type { Tick } from "../tick/tick.js";
import { LIFT_OFF_SPEED, SKIN } from "./character.js";
import type { Obstacle } from "./obstacle.js";
import { part } from "./probe.js";
import { slide, type Substep } from "./slide.js";
import type { Walk } from "./walk.js";

const RECOVERY_PASSES = 6;
/** From this pass on only the bodies at rest count, so that nothing pushes it into a wall. */
const FIRST_STRICT_PASS = 4;
/** A smaller gap is restored to the skin. */
const LEAST_GAP = 16;
/** The most that a pass moves it out of a body that is not at rest. */
const MAX_YIELD = 1000;

/** `gain` is what gravity and forces add over the whole tick. */
export function runSubstep(
  { substeps, phase, rate }: Tick,
  walk: Walk,
  gain: Vector,
  index: number,
): void {
  const distanceAt = (speed: number): number =>
    portion(speed, phase * substeps + index, substeps * rate);
  const mean = gainSpeed(
    walk,
    mapEach(gain, (total) => portion(total, index, substeps)),
  );
  const wish = mapEach(mean, distanceAt);
  const [from, to] = [ratio(index, substeps), ratio(index + 1, substeps)];
  const substep = { from, to, wish, stride: project(wish, walk.probe.side), distanceAt };

  const wasGrounded = walk.floor !== undefined;
  slide(walk, substep);
  if (wasGrounded) snap(walk, substep);
  recover(walk, to);
}

/** It gives the mean velocity over the substep. */
function gainSpeed(walk: Walk, gain: Vector): Vector {
  const isLiftingOff = project(add(walk.velocity, gain), walk.probe.up) > LIFT_OFF_SPEED;
  if (walk.floor !== undefined && isLiftingOff) walk.leaveFloor();
  const before = walk.velocity;
  walk.speedUp(gain);
  if (walk.floor !== undefined) walk.land(walk.floor);
  return mapEach(add(before, walk.velocity), (sum) => divTrunc(sum, 2));
}

/** [character.snap] */
function snap(walk: Walk, { stride, to }: Substep): void {
  const { up, snapLength, stepHeight } = walk.probe.settings;
  const distance = Math.max(snapLength, stepHeight) + 2 * (Math.abs(stride) + SKIN);
  const floor = walk.probe.castDown(walk.centre, distance, to);
  if (floor === undefined) {
    walk.leaveFloor();
  } else {
    walk.moveBy(part(along(negate(up), distance), floor.fraction));
    walk.floor = floor;
  }
}

/** Restores the skin. [character.recover] */
function recover(walk: Walk, time: number): void {
  const { probe } = walk;
  for (let pass = 1; pass <= RECOVERY_PASSES; pass++) {
    const obstacles = probe
      .nearby(walk.centre, LEAST_GAP, time)
      .filter(
        (obstacle) =>
          (pass < FIRST_STRICT_PASS || isAtRest(obstacle)) && !isIgnored(walk, obstacle),
      );
    const deepest = probe.first(obstacles, "separation");
    if (deepest === undefined) return;
    const depth = SKIN - deepest.separation;
    walk.moveBy(along(deepest.normal, isAtRest(deepest) ? depth : Math.min(depth, MAX_YIELD)));
    const kind = probe.kindOf(walk.centre, deepest);
    if (kind !== "floor") walk.touch(deepest, kind);
    else if (walk.floor === undefined && walk.risingSpeed <= LIFT_OFF_SPEED) walk.land(deepest);
  }
}

/** [character.recover] */
function isAtRest({ piece: { actor } }: Obstacle): boolean {
  return !actor.isDynamic && isNoPath(actor.path);
}

/** A platform that it is jumping through, or a load on its head. [character.recover] */
function isIgnored(walk: Walk, { piece, normal }: Obstacle): boolean {
  if (piece.oneWay && walk.risingSpeed > LIFT_OFF_SPEED) return true;
  return walk.floor !== undefined && piece.actor.isDynamic && walk.probe.isLevel(negate(normal));
}
