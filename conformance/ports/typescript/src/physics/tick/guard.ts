/** Stage 7: no path goes through anything. Velocities are left for the next tick's contacts. */

import { turned } from "../../math/angle.js";
import { ONE } from "../../math/fixed.js";
import { divTrunc } from "../../math/integer.js";
import { add, rotate, rotation, subtract, type Vector } from "../../math/vector.js";
import { encloses, sweptBounds, union } from "../geometry/bounds.js";
import { isNoPath, until, type Path } from "../geometry/figure.js";
import { sweep } from "../geometry/sweep.js";
import { holdBackFollowers } from "../joints/guard.js";
import { towFollowers } from "../joints/tow.js";
import { isSolid } from "../one-way.js";
import type { Actor } from "./actor.js";
import { depthLimit, isTooDeep } from "./depth.js";
import { isBehindExit } from "./exit.js";
import { findPairs, startingSeparation, type PiecePair } from "./pairs.js";
import { isPassing } from "./passing.js";
import type { Tick } from "./tick.js";

/** From this round on a body in danger does not move at all, so the rounds must end. */
const FIRST_STRICT_ROUND = 5;

/** [physics.guard] [shapes.guard] */
export function guard(tick: Tick): void {
  markTangles(tick);
  updatePairs(tick);
  carryAll(tick);
  updatePairs(tick);
  const hasCut = runRounds(tick, tick.pairs);
  // A body whose path has been cut may now be in the way of a kinematic one.
  if (tick.revision === 1 || !hasCut || !carryAll(tick)) return;
  updatePairs(tick);
  runRounds(
    tick,
    tick.pairs.filter(({ a }) => !a.actor.isDynamic),
  );
}

/** [physics.guard] */
export function updatePairs(tick: Tick): void {
  let hasGrown = false;
  for (const mover of tick.movers) {
    for (const piece of mover.pieces) {
      const swept = sweptBounds(piece);
      if (encloses(piece.bounds, swept)) continue;
      piece.bounds = union(piece.bounds, swept);
      hasGrown = true;
    }
  }
  if (hasGrown) findPairs(tick);
}

/** Holding back a body that is already deep in another would trap it there. [physics.guard] */
function markTangles(tick: Tick): void {
  for (const { a, b, pieces, time, manifold } of tick.contacts) {
    if (time !== 0 || !isTooDeep(tick, pieces, -manifold.separation)) continue;
    b.tangled = true;
    if (a.isDynamic) a.tangled = true;
    else b.buried = true;
  }
}

/** Whether a pair is left to part by itself. [physics.guard] [shapes.guard] [shapes.passing] */
function isExempt({ a, b }: PiecePair): boolean {
  if (a.sensor || isPassing(b.actor, a)) return true;
  if (a.actor.isDynamic) return a.actor.tangled || b.actor.tangled;
  return b.actor.exit === null ? b.actor.buried : isBehindExit(a, b.actor.exit);
}

/**
 * The last time before a pair sinks too deep, or null if it need not be stopped.
 * [physics.guard] [shapes.guard] [joints.guard]
 */
function lastSafe(tick: Tick, pair: PiecePair): number | null {
  const { a, b } = pair;
  if (isExempt(pair)) return null;
  const depth = -startingSeparation(pair);
  if (isTooDeep(tick, pair, depth)) return null;
  if (a.actor.isDynamic && (a.actor.jointed || b.actor.jointed) && depth > 0) return null;
  const limit = depthLimit(tick, pair);
  const plan = {
    aim: divTrunc(limit, 2),
    stride: divTrunc(limit, 4),
    limit: Math.max(limit, depth),
  };
  const hit = sweep(a, b, plan);
  return hit !== null && isSolid(a, b, -depth, hit.manifold.normal) ? hit.before : null;
}

/** It says whether any body was carried. [physics.carry] */
function carryAll(tick: Tick): boolean {
  const pairs = tick.pairs.filter(({ a }) => a.body.type === "kinematic");
  const oldPaths = new Map(pairs.map(({ b }) => [b.actor, b.path]));
  for (const { b } of pairs) b.actor.carried = false;
  for (const pair of pairs) carry(tick, pair);
  towAll(tick, oldPaths);
  return pairs.some(({ b }) => b.actor.carried);
}

/** A body that is towed into the way of a kinematic one is carried in its turn. [joints.tow] */
function towAll(tick: Tick, oldPaths: ReadonlyMap<Actor, Path>): void {
  const tows = new Map<Actor, Vector>();
  for (const [actor, old] of oldPaths) {
    if (actor.carried) tows.set(actor, subtract(actor.path.move, old.move));
  }
  if (!towFollowers(tick.joints, tows)) return;
  updatePairs(tick);
  for (const pair of tick.pairs) {
    if (pair.a.body.type === "kinematic") carry(tick, pair);
  }
}

/** Nothing stops a kinematic body, so what it would run through goes with it. [physics.carry] */
function carry(tick: Tick, pair: PiecePair): void {
  const [a, b] = [pair.a.actor, pair.b.actor];
  const time = b.carried ? null : lastSafe(tick, pair);
  if (time === null) return;

  const own = until(b.path, time);
  const done = until(a.path, time);
  const turn = a.body.shape.kind === "circle" ? 0 : a.path.turn - done.turn;
  const lever = subtract(add(b.centre, own.move), add(a.centre, done.move));
  const swung = subtract(rotate(lever, rotation(turned(0, turn))), lever);
  b.path = { move: add(add(own.move, subtract(a.path.move, done.move)), swung), turn: own.turn };
  b.carried = true;
}

/** It says whether any path was cut. [physics.guard] */
function runRounds(tick: Tick, pairs: readonly PiecePair[]): boolean {
  let round = 1;
  while (holdBack(tick, pairs, round)) round++;
  return round > 1;
}

/** One round. It says whether any path was cut. [physics.guard] */
function holdBack(tick: Tick, pairs: readonly PiecePair[], round: number): boolean {
  for (const mover of tick.movers) mover.held = ONE;
  for (const pair of pairs) {
    const [a, b] = [pair.a.actor, pair.b.actor];
    if (a.body.type === "kinematic" && !isNoPath(a.path)) continue;
    const safe = lastSafe(tick, pair);
    if (safe === null) continue;
    const time = round < FIRST_STRICT_ROUND ? safe : 0;
    if (a.isDynamic) a.held = Math.min(a.held, time);
    b.held = Math.min(b.held, time);
  }
  holdBackFollowers(tick.joints);
  const cut = tick.movers.filter(({ held, path }) => held < ONE && !isNoPath(path));
  for (const mover of cut) mover.path = until(mover.path, mover.held);
  return cut.length > 0;
}
