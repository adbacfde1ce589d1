/** Colliders, and the ranges of their fields. [shapes.collider] */

import { inRange } from "../../math/integer.js";
import { isZero, largest, subtract, ZERO, type Vector } from "../../math/vector.js";
import { MAX_HALF } from "../body.js";
import { hull } from "../geometry/bounds.js";
import { MAX_SPEED } from "../speed.js";

export const OUTLINE_KINDS = ["circle", "box", "capsule", "polygon", "chain", "loop"] as const;

/** The first three kinds use `half`, and the others use `points`. */
export interface Outline {
  readonly kind: (typeof OUTLINE_KINDS)[number];
  readonly half: Vector;
  readonly points: readonly Vector[];
}

/** Where a field is null, the collider has its body's value. */
export interface Collider {
  readonly outline: Outline;
  /** From the body's position, in the body's axes. */
  readonly offset: Vector;
  readonly angle: number;
  /** The radius of the corners. */
  readonly rounding: number;
  /** Relative to the body's other colliders. */
  readonly density: number;
  readonly restitution: number | null;
  readonly friction: number | null;
  readonly layer: number | null;
  readonly mask: number | null;
  readonly sensor: boolean;
  readonly oneWay: boolean;
  /** The speed of a conveyor. */
  readonly surfaceSpeed: number;
  /** In thousandths. */
  readonly rollingResistance: number;
}

export const DEFAULT_OUTLINE: Outline = { kind: "circle", half: ZERO, points: [] };

export const DEFAULT_COLLIDER: Collider = {
  outline: DEFAULT_OUTLINE,
  offset: ZERO,
  angle: 0,
  rounding: 0,
  density: 1000,
  restitution: null,
  friction: null,
  layer: null,
  mask: null,
  sensor: false,
  oneWay: false,
  surfaceSpeed: 0,
  rollingResistance: 0,
};

const MAX_OFFSET = 100_000_000;
const MAX_POLYGON_POINTS = 256;
export const MAX_POLYGON_SPAN = 10_000_000;

export function makeCollider(
  outline: Pick<Outline, "kind"> & Partial<Outline>,
  fields: Partial<Collider> = {},
): Collider {
  return { ...DEFAULT_COLLIDER, outline: { ...DEFAULT_OUTLINE, ...outline }, ...fields };
}

export function isChain({ kind }: Outline): boolean {
  return kind === "chain" || kind === "loop";
}

/** [shapes.legal] */
export function hasLegalFields(collider: Collider): boolean {
  return (
    largest(collider.offset) <= MAX_OFFSET &&
    inRange(collider.density, 1, 100_000) &&
    inRange(collider.restitution ?? 0, 0, 1000) &&
    inRange(collider.friction ?? 0, 0, 10_000) &&
    Math.abs(collider.surfaceSpeed) <= MAX_SPEED &&
    inRange(collider.rollingResistance, 0, 1000) &&
    isLegalOutline(collider.outline, collider.rounding)
  );
}

/** [shapes.legal] */
function isLegalOutline(outline: Outline, rounding: number): boolean {
  const { kind, half, points } = outline;
  switch (kind) {
    case "circle":
      return hasOnlyHalf(outline) && half.x === half.y && rounding === 0;
    case "box":
      return hasOnlyHalf(outline) && inRange(rounding, 0, Math.min(half.x, half.y));
    case "capsule":
      return hasOnlyHalf(outline) && rounding === 0;
    case "polygon":
      return hasOnlyPoints(outline, 3) && fitsPolygon(points) && inRange(rounding, 0, MAX_HALF);
    case "chain":
      return hasOnlyPoints(outline, 2) && rounding === 0;
    case "loop":
      return hasOnlyPoints(outline, 3) && rounding === 0;
  }
}

function hasOnlyHalf({ half, points }: Outline): boolean {
  return points.length === 0 && inRange(half.x, 1000, MAX_HALF) && inRange(half.y, 1000, MAX_HALF);
}

function hasOnlyPoints({ half, points }: Outline, least: number): boolean {
  return (
    isZero(half) && points.length >= least && points.every((point) => largest(point) <= MAX_OFFSET)
  );
}

function fitsPolygon(vertices: readonly Vector[]): boolean {
  const { low, high } = hull({ vertices, rounding: 0 });
  return vertices.length <= MAX_POLYGON_POINTS && largest(subtract(high, low)) <= MAX_POLYGON_SPAN;
}
