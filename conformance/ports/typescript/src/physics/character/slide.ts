/** Move and slide. [character.slide] */

import { ONE, scale } from "../../math/fixed.js";
import { divNearest, shiftRound } from "../../math/integer.js";
import {
  add,
  along,
  clampEach,
  isZero,
  negate,
  perp,
  project,
  shortCross,
  subtract,
  vector,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { LIFT_OFF_SPEED, SKIN } from "./character.js";
import { displacement, surfaceVelocity, type Interval, type Obstacle } from "./obstacle.js";
import { part } from "./probe.js";
import type { Walk } from "./walk.js";

/** [character.substep] */
export interface Substep extends Interval {
  /** The move that the character would make in free flight. */
  readonly wish: Vector;
  /** The sideways part of that. */
  readonly stride: number;
  /** How far a speed goes in this substep. */
  distanceAt(speed: number): number;
}

const MAX_CASTS = 4;
const MAX_MOVE = 2 ** 20;

export function slide(walk: Walk, substep: Substep): void {
  const { from, to } = substep;
  let last = walk.floor;
  let move: Vector | null = last === undefined ? substep.wish : onFloor(last, substep);
  let left = ONE;
  for (let casts = 0; casts < MAX_CASTS && move !== null; casts++) {
    move = clampEach(move, MAX_MOVE);
    const rest = part(move, left);
    const hit = walk.probe.cast(walk.centre, rest, { from: to - scale(to - from, left), to });
    walk.moveBy(part(rest, hit?.fraction ?? ONE));
    if (hit === undefined) return;
    left -= scale(left, hit.fraction);

    const kind = walk.probe.kindOf(walk.centre, hit);
    if (kind === "floor") {
      move = meetFloor(walk, hit, substep);
    } else {
      if (walk.floor !== undefined && stepUp(walk, scale(substep.stride, left), to)) return;
      walk.touch(hit, kind);
      move = deflect(walk, move, hit, kind, substep);
      if (last !== undefined && project(move, last.normal) < leastAway(last, substep) - 2) {
        stopInCorner(walk, last, hit);
        move = moveInCorner(last, hit, substep);
      }
    }
    last = hit;
  }
}

/** [character.carry] */
function onFloor(floor: Obstacle, substep: Substep): Vector {
  const distance = substep.stride + substep.distanceAt(floor.piece.surfaceSpeed);
  return add(displacement(floor, substep), along(perp(floor.normal), distance));
}

/** The least that a move must go along an obstacle's normal, to keep clear of it. */
function leastAway(obstacle: Obstacle, substep: Substep): number {
  return project(displacement(obstacle, substep), obstacle.normal);
}

function meetFloor(walk: Walk, floor: Obstacle, substep: Substep): Vector {
  const floorRise = Math.max(project(surfaceVelocity(floor), walk.probe.up), 0);
  if (walk.risingSpeed <= floorRise + LIFT_OFF_SPEED) walk.land(floor);
  return onFloor(floor, substep);
}

/** A wall turns the vertical part of a move along itself, and a ceiling the sideways part. */
function deflect(
  { probe: { up, side } }: Walk,
  move: Vector,
  hit: Obstacle,
  kind: "wall" | "ceiling",
  substep: Substep,
): Vector {
  const { normal } = hit;
  const least = leastAway(hit, substep);
  if (isZero(up)) return add(move, along(normal, least - project(move, normal)));
  const kept = kind === "wall" ? up : side;
  const tangent = project(perp(normal), kept) >= 0 ? perp(normal) : negate(perp(normal));
  return add(along(normal, least), along(tangent, project(move, kept)));
}

/** [character.corner] */
function stopInCorner(walk: Walk, last: Obstacle, hit: Obstacle): void {
  const { up } = walk.probe;
  const isPit = project(last.normal, up) > 0 && project(hit.normal, up) > 0;
  if (isZero(up)) walk.velocity = ZERO;
  else if (walk.floor !== undefined) walk.stopSideways(add(last.normal, hit.normal), hit);
  else if (isPit && walk.risingSpeed <= 0) walk.land(walk.probe.pit(hit));
  else walk.stop(negate(up), hit);
}

/** The move that keeps clear of both, or null if they are nearly parallel. [character.corner] */
function moveInCorner(last: Obstacle, hit: Obstacle, substep: Substep): Vector | null {
  const [p, q] = [leastAway(last, substep), leastAway(hit, substep)];
  if (p <= 0 && q <= 0) return ZERO;
  const sine = shiftRound(shortCross(last.normal, hit.normal), 20);
  if (Math.abs(sine) < ONE / 8) return null;
  return vector(
    divNearest(p * hit.normal.y - q * last.normal.y, sine),
    divNearest(q * last.normal.x - p * hit.normal.x, sine),
  );
}

/** Up, ahead and down again. It says whether that led onto a step. [character.step] */
function stepUp(walk: Walk, stride: number, time: number): boolean {
  const { probe, centre } = walk;
  const { up, side, settings } = probe;
  if (settings.stepHeight === 0 || stride === 0) return false;
  const go = (start: Vector, move: Vector): Vector =>
    add(start, part(move, probe.cast(start, move, { from: time, to: time })?.fraction ?? ONE));
  const highest = settings.stepHeight + SKIN;
  const raised = go(centre, along(up, highest));
  const ahead = go(raised, along(side, Math.sign(stride) * Math.max(Math.abs(stride), 100)));
  const drop = project(subtract(raised, centre), up);
  const floor = probe.castDown(ahead, drop, time);
  if (floor === undefined || probe.aboveFeet(centre, floor.point) > highest) return false;
  const landed = add(ahead, part(along(negate(up), drop), floor.fraction));
  if (project(subtract(landed, centre), up) <= SKIN) return false;
  walk.centre = landed;
  walk.floor = floor;
  return true;
}
