/** Stage 5, before the substeps: how far each point may close, and which bodies are pinched. */

import { scale } from "../../math/fixed.js";
import { clampAbs, divCeil, divFloor } from "../../math/integer.js";
import { clampEach, vector, type Vector } from "../../math/vector.js";
import { MAX_SPEED } from "../speed.js";
import type { Actor } from "./actor.js";
import { followsBounce } from "./bounce.js";
import type { Contact, ContactPoint } from "./contact.js";
import { MAX_MOTION } from "./motion.js";
import { change, opening } from "./solver.js";
import type { Tick } from "./tick.js";

const MAX_ROOM = 2 ** 30;
/** Extra room, so that the substeps leave the speed that the next tick's bounce should have. */
const BOUNCE_ALLOWANCE = 1000;

/** [physics.room] [physics.brake] */
export function prepareSubsteps(tick: Tick): void {
  for (const contact of tick.contacts) measureRoom(tick, contact);
  setBrakes(tick);
}

/** [physics.room] */
function measureRoom(tick: Tick, contact: Contact): void {
  const { loaded, impulses } = contact;
  const substepRate = tick.substeps * tick.rate;
  // The overlap that its load explains. It springs back from no more than this.
  const sunk = loaded ? 20 + divCeil(4 * (impulses[0] + impulses[1]), substepRate) : 0;
  for (const point of contact.points) {
    const allowance = !loaded && willBounce(tick, contact, point) ? BOUNCE_ALLOWANCE : 0;
    const room = clampAbs(Math.max(point.gap + allowance, -sunk) * substepRate, MAX_ROOM);
    point.room = followsBounce(contact, point) ? MAX_ROOM : room;
    point.excess = Math.max(-point.gap - sunk, 0);
  }
}

/** [physics.room] */
function willBounce({ world }: Tick, contact: Contact, { row }: ContactPoint): boolean {
  const closing = -opening(contact, row, "start");
  const gained = -opening(contact, row, "gain");
  return (
    closing + gained >= world.settings.bounceThreshold &&
    scale(closing, contact.rows.restitution) > Math.max(gained, 0)
  );
}

/** Pushes that cancel out pinch a body, which then resists turning. [physics.brake] */
function setBrakes({ contacts }: Tick): void {
  const sums = new Map<Actor, { x: number; y: number; size: number }>();
  const press = (actor: Actor, push: Vector): void => {
    const { x, y } = clampEach(push, MAX_MOTION);
    const sum = sums.get(actor) ?? { x: 0, y: 0, size: 0 };
    sums.set(actor, { x: sum.x + x, y: sum.y + y, size: sum.size + Math.abs(x) + Math.abs(y) });
  };
  for (const { a, b, rows, impulses } of contacts) {
    const load = impulses[0] + impulses[1];
    press(a, vector(-change(load, rows.pushA.x), -change(load, rows.pushA.y)));
    press(b, vector(change(load, rows.pushB.x), change(load, rows.pushB.y)));
  }
  for (const [actor, { x, y, size }] of sums) {
    actor.brake = Math.min(divFloor(size - Math.abs(x) - Math.abs(y), 32), MAX_SPEED);
  }
}
