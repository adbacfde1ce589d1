/** Stage 7: no path goes through anything. Velocities are left for the next tick's contacts. */

import { turned } from "../../math/angle.js";
import { ONE } from "../../math/fixed.js";
import { divTrunc } from "../../math/integer.js";
import { add, rotate, rotation, subtract } from "../../math/vector.js";
import { encloses, sweptBounds, union } from "../geometry/bounds.js";
import { collideAt } from "../geometry/collide.js";
import { isNoPath, until } from "../geometry/figure.js";
import { sweep } from "../geometry/sweep.js";
import { depthLimit } from "./depth.js";
import { findPairs, type ActorPair } from "./pairs.js";
import type { Tick } from "./tick.js";

/** From this round on a body in danger does not move at all, so the rounds must end. */
const FIRST_STRICT_ROUND = 5;

/** [physics.guard] */
export function guard(tick: Tick): void {
  markTangles(tick);
  updatePairs(tick);
  for (const pair of tick.pairs) carry(pair);
  updatePairs(tick);
  let round = 1;
  while (holdBack(tick, round)) round++;
}

/** [physics.guard] */
function isTooDeep(pair: ActorPair, depth: number): boolean {
  const limit = depthLimit(pair);
  return depth > limit + divTrunc(limit, 4);
}

/** Holding back a body that is already deep in another would trap it there. [physics.guard] */
function markTangles({ contacts }: Tick): void {
  for (const contact of contacts) {
    const { a, b, time, manifold } = contact;
    if (time !== 0 || !isTooDeep(contact, -manifold.separation)) continue;
    b.tangled = true;
    if (a.isDynamic) a.tangled = true;
    else b.buried = true;
  }
}

/** [physics.guard] */
function updatePairs(tick: Tick): void {
  let hasGrown = false;
  for (const mover of tick.movers) {
    const swept = sweptBounds(mover);
    if (encloses(mover.bounds, swept)) continue;
    mover.bounds = union(mover.bounds, swept);
    hasGrown = true;
  }
  if (hasGrown) findPairs(tick);
}

/**
 * The last time before a pair sinks too deep, or null if it need not be stopped. [physics.guard]
 */
function lastSafe(pair: ActorPair): number | null {
  const { a, b } = pair;
  if (a.body.sensor || b.buried) return null;
  if (a.isDynamic && (a.tangled || b.tangled)) return null;
  const depth = -collideAt(a, b, 0).separation;
  if (isTooDeep(pair, depth)) return null;
  const limit = depthLimit(pair);
  const plan = {
    aim: divTrunc(limit, 2),
    stride: divTrunc(limit, 4),
    limit: Math.max(limit, depth),
  };
  return sweep(a, b, plan)?.before ?? null;
}

/** Nothing stops a kinematic body, so what it would run through goes with it. [physics.carry] */
function carry(pair: ActorPair): void {
  const { a, b } = pair;
  if (a.body.type !== "kinematic" || b.carried) return;
  const time = lastSafe(pair);
  if (time === null) return;

  const own = until(b.path, time);
  const done = until(a.path, time);
  const turn = a.shape.kind === "circle" ? 0 : a.path.turn - done.turn;
  const lever = subtract(add(b.position, own.move), add(a.position, done.move));
  const swung = subtract(rotate(lever, rotation(turned(0, turn))), lever);
  b.path = { move: add(add(own.move, subtract(a.path.move, done.move)), swung), turn: own.turn };
  b.carried = true;
}

/** One round. It says whether any path was cut. [physics.guard] */
function holdBack({ movers, pairs }: Tick, round: number): boolean {
  for (const mover of movers) mover.held = ONE;
  for (const pair of pairs) {
    const { a, b } = pair;
    if (a.body.type === "kinematic" && !isNoPath(a.path)) continue;
    const safe = lastSafe(pair);
    if (safe === null) continue;
    const time = round < FIRST_STRICT_ROUND ? safe : 0;
    if (a.isDynamic) a.held = Math.min(a.held, time);
    b.held = Math.min(b.held, time);
  }
  const cut = movers.filter(({ held, path }) => held < ONE && !isNoPath(path));
  for (const mover of cut) mover.path = until(mover.path, mover.held);
  return cut.length > 0;
}
