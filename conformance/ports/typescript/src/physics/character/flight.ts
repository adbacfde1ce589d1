/** A character in stages 1 and 3, where it is almost an ordinary body. */

import { divTrunc } from "../../math/integer.js";
import {
  add,
  along,
  negate,
  perp,
  project,
  subtract,
  vector,
  type Vector,
} from "../../math/vector.js";
import type { Body } from "../body.js";
import { limitSpeed, MAX_SPEED } from "../speed.js";
import type { Actor } from "../tick/actor.js";
import type { Meeting } from "../tick/contact.js";
import type { Tick } from "../tick/tick.js";
import { findBody } from "../world.js";
import { findCharacter, LIFT_OFF_SPEED, SKIN, type Character } from "./character.js";

/** If a mover is a walking character, it gets a `walker`. [character.flight] [character.record] */
export function launchCharacter(tick: Tick, mover: Actor): void {
  const { body, start, gain } = mover;
  if (!mover.isDynamic || !body.lockRotation || body.sensor) return;
  const record = findCharacter(tick.world.characters, body.id);
  if (record === undefined) return;

  const ownVelocity = vector(start.x, start.y);
  const velocity = add(alongFloor(record, ownVelocity), record.floorVelocity);
  const first = limitSpeed(leanOnWall(tick, body, record, velocity), MAX_SPEED);
  const last = limitSpeed(add(first, gain), MAX_SPEED);
  mover.walker = { record, ownVelocity };
  mover.start = { x: first.x, y: first.y, rim: start.rim };
  mover.gain = { x: last.x - first.x, y: last.y - first.y, rim: gain.rim };
}

/** The solver treats a surface within two skins as touching. [character.contacts] */
export function keepSkins(meetings: readonly Meeting[]): void {
  for (const meeting of meetings) {
    const { a, b, manifold } = meeting;
    if (a.actor.walker === null && b.actor.walker === null) continue;
    const points = manifold.points.map((point) =>
      point.gap > 0 ? { ...point, gap: Math.max(point.gap - 2 * SKIN, 0) } : point,
    );
    meeting.manifold = { ...manifold, points };
  }
}

/** [character.flight] */
function alongFloor({ floor, settings: { up } }: Character, velocity: Vector): Vector {
  if (floor.body === 0 || project(velocity, up) > LIFT_OFF_SPEED) return velocity;
  return along(perp(floor.normal), project(velocity, perp(up)));
}

/** It pushes a dynamic wall with no more than its push force. [character.push] */
function leanOnWall(
  { world, rate }: Tick,
  { mass }: Body,
  { wall, settings }: Character,
  velocity: Vector,
): Vector {
  const other = findBody(world, wall.body);
  if (other?.type !== "dynamic") return velocity;
  const relative = project(subtract(other.velocity, velocity), wall.normal);
  const isCharacter = findCharacter(world.characters, other.id) !== undefined;
  const closing = isCharacter
    ? Math.min(relative, project(negate(velocity), wall.normal))
    : relative;
  if (closing <= 0) return velocity;
  const needed = divTrunc(closing * (mass + other.mass), mass);
  const allowed = divTrunc(Number(settings.pushForce) * 1000, mass * rate);
  return add(velocity, along(wall.normal, closing - Math.min(needed, allowed, MAX_SPEED)));
}
