/** The stage between 7 and 8, which replaces each character's path. [character.tick] */

import { ONE } from "../../math/fixed.js";
import { add, isZero, project, subtract, vector } from "../../math/vector.js";
import { limitSpeed, MAX_SPEED } from "../speed.js";
import type { Actor } from "../tick/actor.js";
import { updatePairs } from "../tick/guard.js";
import type { Tick } from "../tick/tick.js";
import { NO_SURFACE, type Character, type Surface, type Walker } from "./character.js";
import { surfaceVelocity } from "./obstacle.js";
import { Probe, type SurfaceKind } from "./probe.js";
import { runSubstep } from "./substep.js";
import { surfaceOf, Walk } from "./walk.js";

/** A character touches a surface that is this near. */
const REACH = 100;

export function moveCharacters(tick: Tick): void {
  if (tick.world.characters.length === 0) return;
  for (const mover of tick.movers) {
    if (mover.walker !== null) moveCharacter(tick, mover, mover.walker);
  }
  updatePairs(tick);
}

/** The records as the tick leaves them. */
export function reviewCharacters(tick: Tick): Character[] {
  return tick.world.characters.map((record) => tick.actorOf(record.body).walker?.record ?? record);
}

function moveCharacter(tick: Tick, actor: Actor, walker: Walker): void {
  const { record, ownVelocity } = walker;
  const walk = new Walk(new Probe(tick, actor, record.settings), actor.centre, ownVelocity);
  if (actor.jointed || (actor.buried && !isWedged(tick, actor))) {
    followSolver(walk, actor);
  } else {
    const distance = Math.max(record.settings.snapLength, record.settings.stepHeight) + REACH;
    if (record.floor.body !== 0) walk.floor = walk.probe.castDown(walk.centre, distance, 0);
    for (let index = 0; index < tick.substeps; index++) runSubstep(tick, walk, actor.gain, index);
  }

  const { wall, ceiling, floorVelocity, velocity } = walk;
  const { x, y } = add(velocity, floorVelocity);
  walker.record = { ...record, floor: floorOf(walk), wall, ceiling, floorVelocity };
  walker.ownVelocity = velocity;
  actor.path = { move: subtract(walk.centre, actor.centre), turn: 0 };
  actor.mean = actor.end = { x, y, rim: 0 };
  actor.bounced = false;
}

/** Whether a body that is not dynamic blocks its exit. [character.tick] */
function isWedged({ contacts }: Tick, actor: Actor): boolean {
  const { exit } = actor;
  return (
    exit !== null &&
    contacts.some(
      ({ a, b, manifold }) =>
        b === actor && !a.isDynamic && project(manifold.normal, exit.plane.normal) < -ONE / 2,
    )
  );
}

/** [character.solved] */
function followSolver(walk: Walk, { path, end }: Actor): void {
  walk.moveBy(path.move);
  walk.velocity = limitSpeed(vector(end.x, end.y), MAX_SPEED);
  walk.wall = touching(walk, "wall");
  walk.ceiling = touching(walk, "ceiling");
  if (isZero(walk.probe.up)) return;
  const floor = walk.probe.castDown(walk.centre, REACH, ONE);
  if (floor === undefined) return;
  const parting = project(subtract(walk.velocity, surfaceVelocity(floor)), floor.normal);
  if (parting <= 1000) walk.land(floor);
}

/** [character.solved] */
function touching({ probe, centre }: Walk, kind: SurfaceKind): Surface {
  const obstacles = probe
    .nearby(centre, REACH + 1, ONE)
    .filter((obstacle) => probe.kindOf(centre, obstacle) === kind);
  const nearest = probe.first(obstacles, "separation");
  return nearest === undefined ? NO_SURFACE : surfaceOf(nearest, nearest.normal);
}

function floorOf({ floor, probe }: Walk): Surface {
  if (floor === undefined) return NO_SURFACE;
  return surfaceOf(
    floor,
    probe.isLevel(floor.normal) ? floor.normal : (probe.levelFace(floor) ?? probe.up),
  );
}
