/** Impulses and forces. */

import { ensure } from "../errors.js";
import { ONE, scale } from "../math/fixed.js";
import * as int64 from "../math/int64.js";
import { clampAbs } from "../math/integer.js";
import { add, clampEach, largest, vector, ZERO, type Vector } from "../math/vector.js";
import { MAX_ACCELERATION, type Body } from "./body.js";
import type { Geometry } from "./colliders/geometry.js";
import { limitSpeed, maxSpin, spinFor } from "./speed.js";
import { structureOf, type MassData } from "./structure.js";

export interface WideVector {
  readonly x: bigint;
  readonly y: bigint;
}

/**
 * A push at `offset` from the centre, and a further twist. [physics.load]
 *
 * A frame may carry any int64 here, and must encode to the same bytes again, hence the BigInts.
 */
export interface Load {
  readonly linear: WideVector;
  readonly offset: Vector;
  readonly angular: bigint;
}

/** A load that acts through the centre. [physics.load] */
export function centralLoad({ x, y }: Vector): Load {
  return { linear: { x: BigInt(x), y: BigInt(y) }, offset: ZERO, angular: 0n };
}

/** [physics.impulse] */
export function withImpulse(body: Body, load: Load, geometries: readonly Geometry[] = []): Body {
  const massData = structureOf(body, geometries);
  const { linear, rim } = effectOf(load, body, massData);
  const { radius } = massData;
  return {
    ...body,
    velocity: limitSpeed(add(body.velocity, linear), body.maxSpeed),
    spin: clampAbs(body.spin + spinFor(rim, radius), maxSpin(radius)),
  };
}

/** [physics.force] */
export function withForce(body: Body, load: Load, geometries: readonly Geometry[] = []): Body {
  const { linear, rim } = effectOf(load, body, structureOf(body, geometries));
  return {
    ...body,
    acceleration: clampEach(add(body.acceleration, linear), MAX_ACCELERATION),
    rimAcceleration: clampAbs(body.rimAcceleration + rim, MAX_ACCELERATION),
  };
}

/** [physics.load] */
function isLegalLoad({ linear, offset, angular }: Load): boolean {
  const isWithin = (value: bigint, most: bigint): boolean => value >= -most && value <= most;
  return (
    isWithin(linear.x, 10n ** 12n) &&
    isWithin(linear.y, 10n ** 12n) &&
    largest(offset) <= 1_000_000 &&
    isWithin(angular, 10n ** 15n)
  );
}

/** [physics.load] [shapes.load] */
function effectOf(
  load: Load,
  body: Body,
  { radius, turnFactor }: MassData,
): { linear: Vector; rim: number } {
  ensure(body.type === "dynamic", "not_dynamic");
  ensure(isLegalLoad(load), "out_of_range");
  const { linear, offset, angular } = load;
  const perMass = (amount: bigint): number =>
    clampAbs(Number(int64.divNearest(amount * 1000n, BigInt(body.mass))), MAX_ACCELERATION);
  const torque = BigInt(offset.x) * linear.y - BigInt(offset.y) * linear.x + angular * 1000n;
  const atRim = int64.divNearest(torque, BigInt(radius));
  const hasWholeFactor = body.shape.kind === "circle" || body.shape.kind === "box";
  return {
    linear: vector(perMass(linear.x), perMass(linear.y)),
    rim: hasWholeFactor
      ? perMass(atRim * BigInt(turnFactor / ONE))
      : clampAbs(scale(perMass(atRim), turnFactor), MAX_ACCELERATION),
  };
}
