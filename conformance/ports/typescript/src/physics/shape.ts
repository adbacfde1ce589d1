import { largest, length, vector, type Vector } from "../math/vector.js";
import type { Convex } from "./geometry/convex.js";

/** It is centred on its body. Lengths are in 1/1000 pixel. [physics.shape] [physics.units] */
export interface PlainShape {
  readonly kind: "circle" | "box" | "capsule";
  /** Half the width and height. For a circle, both are the radius. */
  readonly half: Vector;
}

/** The colliders of one of the world's geometries. [shapes.geometry] */
export interface CompoundShape {
  readonly kind: "compound";
  readonly number: number;
}

/** The shape of a body. */
export type Shape = PlainShape | CompoundShape;

/** One convex piece of a collider. [shapes.pieces] */
export interface PieceShape {
  readonly kind: "piece";
  /** In the body's axes, from the centre about which the body turns. */
  readonly convex: Convex;
  readonly collider: number;
  /** Within its collider. */
  readonly number: number;
  /** A bit for each face that lies inside the polygon which was split. */
  readonly innerFaces: number;
  readonly innerRadius: number;
  /** The distance to the farthest vertex. */
  readonly coreRadius: number;
}

/** A convex shape, which is what the geometry works on. */
export type Solid = PlainShape | PieceShape;

/** [physics.shape] */
export function circle(radius: number): PlainShape {
  return { kind: "circle", half: vector(radius, radius) };
}

/** [physics.shape] */
export function box(halfWidth: number, halfHeight: number): PlainShape {
  return { kind: "box", half: vector(halfWidth, halfHeight) };
}

/** A box whose shorter sides are half circles. [shapes.capsule] */
export function capsule(halfWidth: number, halfHeight: number): PlainShape {
  return { kind: "capsule", half: vector(halfWidth, halfHeight) };
}

/** [shapes.geometry] */
export function compound(number: number): CompoundShape {
  return { kind: "compound", number };
}

/** The specification's `R`. [physics.shape] [shapes.capsule] */
export function outerRadius({ kind, half }: PlainShape): number {
  return kind === "box" ? length(half) : largest(half);
}

/** [physics.shape] [shapes.pieces] */
export function innerRadius(shape: Solid): number {
  return shape.kind === "piece" ? shape.innerRadius : Math.min(shape.half.x, shape.half.y);
}
