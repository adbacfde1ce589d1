/** Rolling resistance. [shapes.rolling] */

import { ONE, ratio, scale } from "../../math/fixed.js";
import { clampAbs } from "../../math/integer.js";
import { LATEST_REVISION } from "../settings.js";
import { innerRadius } from "../shape.js";
import type { Actor, ActorPiece } from "./actor.js";
import type { Contact } from "./contact.js";
import { accelerate } from "./motion.js";
import type { PiecePair } from "./pairs.js";
import { makeRow, type Row } from "./rows.js";
import { change, MAX_IMPULSE, rowSpeed } from "./solver.js";

export interface RollingRow extends Row {
  /** The most that the rolling impulse may be, as a Q20 fraction of the normal impulses. */
  readonly resistance: number;
}

/** Null if nothing resists the pair's rolling. */
export function rollingRowOf({ a, b }: PiecePair): RollingRow | null {
  const resistance = ratio(Math.max(a.rollingResistance, b.rollingResistance), 1000);
  if (resistance === 0) return null;
  const radius = Math.min(Math.max(rollsOn(a), rollsOn(b)), limitOf(a.actor), limitOf(b.actor));
  if (radius === 0) return null;
  const armOf = ({ body, actor }: ActorPiece): number =>
    body.type === "static" ? 0 : ratio(radius, actor.radius);
  const row = makeRow(a.actor, b.actor, armOf(a), armOf(b), LATEST_REVISION);
  const response = Math.max(row.response - ONE, 4096);
  return { ...row, response, mass: ratio(ONE, response), resistance };
}

export function applyRolling({ a, b, rollingRow }: Contact, impulse: number): void {
  if (rollingRow === null) return;
  accelerate(a.now, 0, 0, -change(impulse, rollingRow.turnA));
  accelerate(b.now, 0, 0, change(impulse, rollingRow.turnB));
}

export function resistRolling(contact: Contact): void {
  const { rollingRow: row, impulses } = contact;
  if (row === null) return;
  const most = Math.min(scale(impulses[0] + impulses[1], row.resistance), MAX_IMPULSE);
  const rolling = clampAbs(
    contact.rolling - scale(rowSpeed(contact, row, 0, 0, "now"), row.mass),
    most,
  );
  applyRolling(contact, rolling - contact.rolling);
  contact.rolling = rolling;
}

function rollsOn({ actor, shape }: ActorPiece): number {
  if (!actor.isDynamic || shape.kind === "box") return 0;
  return shape.kind === "piece" ? shape.convex.rounding : innerRadius(shape);
}

function limitOf({ body, radius }: Actor): number {
  return body.type === "static" ? Infinity : radius;
}
