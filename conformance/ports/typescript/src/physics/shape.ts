import { length, vector, type Vector } from "../math/vector.js";

/** It is centred on its body. Lengths are in 1/1000 pixel. [physics.shape] [physics.units] */
export interface Shape {
  readonly kind: "circle" | "box";
  /** Half the width and height. For a circle, both are the radius. */
  readonly half: Vector;
}

/** [physics.shape] */
export function circle(radius: number): Shape {
  return { kind: "circle", half: vector(radius, radius) };
}

/** [physics.shape] */
export function box(halfWidth: number, halfHeight: number): Shape {
  return { kind: "box", half: vector(halfWidth, halfHeight) };
}

/** The specification's `R`. [physics.shape] */
export function outerRadius(shape: Shape): number {
  return shape.kind === "circle" ? shape.half.x : length(shape.half);
}

/** [physics.shape] */
export function innerRadius(shape: Shape): number {
  return Math.min(shape.half.x, shape.half.y);
}
