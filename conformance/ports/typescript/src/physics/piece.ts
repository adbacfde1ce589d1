/** The pieces of the bodies in a world. In the geometry, each acts as a body. [shapes.pieces] */

import { itemAt } from "../lists.js";
import type { Vector } from "../math/vector.js";
import type { Body } from "./body.js";
import { DEFAULT_COLLIDER } from "./colliders/collider.js";
import type { Geometry } from "./colliders/geometry.js";
import { restingBounds, union, type Bounds } from "./geometry/bounds.js";
import type { Pose } from "./geometry/figure.js";
import type { Solid } from "./shape.js";
import { centreOf, structureOf, type Structure } from "./structure.js";

/** It has its collider's fields, or its body's where those are not given. [shapes.collider] */
export class Piece implements Pose {
  readonly angle: number;
  /** The number of its collider, and its own number within that. */
  readonly collider: number;
  readonly number: number;
  readonly restitution: number;
  readonly friction: number;
  readonly layer: number;
  readonly mask: number;
  readonly sensor: boolean;
  readonly oneWay: boolean;
  readonly surfaceSpeed: number;
  readonly rollingResistance: number;

  /** `position` is the centre of the body. */
  constructor(
    readonly body: Body,
    readonly position: Vector,
    readonly shape: Solid,
    { colliders }: Structure,
  ) {
    const isPlain = shape.kind !== "piece";
    const own = isPlain ? DEFAULT_COLLIDER : itemAt(colliders, shape.collider);
    this.angle = body.angle;
    this.collider = isPlain ? 0 : shape.collider;
    this.number = isPlain ? 0 : shape.number;
    this.restitution = own.restitution ?? body.restitution;
    this.friction = own.friction ?? body.friction;
    this.layer = own.layer ?? body.layer;
    this.mask = own.mask ?? body.mask;
    this.sensor = own.sensor || body.sensor;
    this.oneWay = own.oneWay;
    this.surfaceSpeed = own.surfaceSpeed;
    this.rollingResistance = own.rollingResistance;
  }
}

/** By collider, and then by number. */
export function piecesOf(body: Body, geometries: readonly Geometry[]): Piece[] {
  const structure = structureOf(body, geometries);
  const centre = centreOf(body, structure);
  return structure.solids.map((solid) => new Piece(body, centre, solid, structure));
}

/** The bounds of a whole body, with no path and with the margin. [shapes.bounds] */
export function bodyBounds(body: Body, geometries: readonly Geometry[]): Bounds {
  const { shape, position, angle } = body;
  if (shape.kind !== "compound") return restingBounds({ shape, position, angle });
  return piecesOf(body, geometries).map(restingBounds).reduce(union);
}

/** [physics.filter] */
export function shareLayers(a: Piece, b: Piece): boolean {
  return (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0;
}
