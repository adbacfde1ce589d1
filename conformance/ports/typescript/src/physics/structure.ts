/** What a body's shape gives it: its mass data and its convex shapes. [shapes.mass] */

import { fail } from "../errors.js";
import { itemAt } from "../lists.js";
import { ratio } from "../math/fixed.js";
import { clamp, divCeil, divTrunc } from "../math/integer.js";
import { add, isZero, rotate, rotation, ZERO, type Vector } from "../math/vector.js";
import type { Body } from "./body.js";
import type { Collider } from "./colliders/collider.js";
import { findGeometry, type Geometry } from "./colliders/geometry.js";
import { distributionOf, plainTurnFactor } from "./colliders/mass.js";
import { measuredFrom, splitColliders } from "./colliders/pieces.js";
import { outerRadius, type PieceShape, type Solid } from "./shape.js";

export interface MassData {
  /** The centre of mass, from the body's position and in its axes. */
  readonly centre: Vector;
  /** The specification's `R`. */
  readonly radius: number;
  /** Mass × R² ÷ the moment of inertia as a Q20 number, or 0 if nothing can turn the body. */
  readonly turnFactor: number;
}

export interface Structure extends MassData {
  /** Measured from `centre`. */
  readonly solids: readonly Solid[];
  /** A plain shape has none. */
  readonly colliders: readonly Collider[];
}

const NO_COLLIDERS: readonly Collider[] = [];
const dynamicStructures = new WeakMap<readonly Collider[], Structure>();
const otherStructures = new WeakMap<readonly Collider[], Structure>();

/** For a body whose shape is legal. */
export function structureOf(body: Body, geometries: readonly Geometry[]): Structure {
  const { shape, lockRotation } = body;
  const isDynamic = body.type === "dynamic";
  if (shape.kind !== "compound") {
    const turnFactor = isDynamic && !lockRotation ? plainTurnFactor(shape) : 0;
    return {
      centre: ZERO,
      radius: outerRadius(shape),
      turnFactor,
      solids: [shape],
      colliders: NO_COLLIDERS,
    };
  }
  const { colliders } = findGeometry(geometries, shape.number) ?? fail("out_of_range");
  const known = isDynamic ? dynamicStructures : otherStructures;
  const structure = known.get(colliders) ?? (isDynamic ? weigh(colliders) : measure(colliders));
  known.set(colliders, structure);
  return lockRotation ? { ...structure, turnFactor: 0 } : structure;
}

/** The point in the world about which a body turns. */
export function centreOf({ position, angle }: Body, { centre }: MassData): Vector {
  return isZero(centre) ? position : add(position, rotate(centre, rotation(angle)));
}

function measure(colliders: readonly Collider[]): Structure {
  const solids = splitColliders(colliders);
  return { centre: ZERO, radius: reachOf(solids), turnFactor: 0, solids, colliders };
}

function weigh(colliders: readonly Collider[]): Structure {
  const areAllSensors = colliders.every(({ sensor }) => sensor);
  const hasMass = ({ sensor }: Collider): boolean => areAllSensors || !sensor;
  const { centre, gyration } = distributionOf(colliders.filter(hasMass));
  const solids = splitColliders(colliders).map((piece) => measuredFrom(piece, centre));
  const massive = solids.filter(({ collider }) => hasMass(itemAt(colliders, collider)));
  const radius = Math.max(reachOf(massive), divTrunc(reachOf(solids), 8));
  const square = radius * radius;
  const turnFactor = ratio(square, clamp(gyration, divCeil(square, 63), square));
  return { centre, radius, turnFactor, solids, colliders };
}

function reachOf(pieces: readonly PieceShape[]): number {
  return pieces.reduce(
    (reach, { coreRadius, convex }) => Math.max(reach, coreRadius + convex.rounding),
    1000,
  );
}
