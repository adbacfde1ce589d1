/** How the mass of a dynamic body is spread over its shape. [shapes.mass] */

import { itemAt } from "../../lists.js";
import { atan2, RADIAN } from "../../math/angle.js";
import { ONE, ratio, scale } from "../../math/fixed.js";
import * as int64 from "../../math/int64.js";
import { divCeil, divNearest, divTrunc } from "../../math/integer.js";
import {
  add,
  along,
  clampEach,
  length,
  mapEach,
  perp,
  rotate,
  rotation,
  shortDot,
  subtract,
  unrotate,
  vector,
  type Vector,
} from "../../math/vector.js";
import { after, before, normalOf, type Convex } from "../geometry/convex.js";
import { innerRadius, outerRadius, type PlainShape } from "../shape.js";
import type { Collider } from "./collider.js";
import { decompose } from "./pieces.js";
import { turn, type Polygon } from "./polygon.js";

/** As a Q20 number. */
const PI = 3_294_199;

/** A gyration is the mean square of the distance from the centre. */
export interface Distribution {
  readonly centre: Vector;
  readonly gyration: number;
}

interface Element extends Distribution {
  readonly area: number;
}

interface WeighedElement extends Distribution {
  readonly weight: bigint;
}

/** As a Q20 number. [physics.inertia] [shapes.capsule] */
export function plainTurnFactor(shape: PlainShape): number {
  if (shape.kind !== "capsule") return (shape.kind === "circle" ? 2 : 3) * ONE;
  const v = ratio(innerRadius(shape), outerRadius(shape));
  const u = ONE - v;
  const [uu, vv, ends] = [scale(u, u), scale(v, v), scale(v, PI)];
  return ratio(6 * (4 * u + ends), 8 * scale(uu + 3 * vv, u) + 3 * scale(2 * uu + vv, ends));
}

/** Of the colliders that have mass, which fit a moving body. */
export function distributionOf(colliders: readonly Collider[]): Distribution {
  const mean = weightedMean(colliders.flatMap(weighedElements));
  const centre = vector(
    mean((element) => element.centre.x),
    mean((element) => element.centre.y),
  );
  const gyration = mean((element) => element.gyration + square(subtract(element.centre, centre)));
  return { centre, gyration };
}

/** The weights are cut to about 20 bits in all, so that the sums fit an int64. */
function weightedMean(
  elements: readonly WeighedElement[],
): (valueOf: (element: Distribution) => number) => number {
  const sum = (term: (element: WeighedElement) => bigint): bigint =>
    elements.reduce((total, element) => total + term(element), 0n);
  const bits = BigInt(Math.max(sum(({ weight }) => weight).toString(2).length - 20, 0));
  const shortWeight = ({ weight }: WeighedElement): bigint => int64.shiftRound(weight, bits);
  return (valueOf) => {
    const total = sum((element) => shortWeight(element) * BigInt(valueOf(element)));
    return Number(int64.divNearest(total, sum(shortWeight)));
  };
}

function weighedElements(collider: Collider): WeighedElement[] {
  const { convexes, core } = decompose(collider);
  const facing = rotation(collider.angle);
  const elements = [...convexes.flatMap(triangles), ...border(core, itemAt(convexes, 0).rounding)];
  return elements.map(({ area, centre, gyration }) => ({
    weight: BigInt(divCeil(area, 256)) * BigInt(collider.density),
    centre: add(collider.offset, rotate(centre, facing)),
    gyration,
  }));
}

function triangles({ vertices }: Convex): Element[] {
  return vertices
    .slice(2)
    .map((last, index) => triangle(itemAt(vertices, 0), itemAt(vertices, index + 1), last));
}

/** What the rounding adds around a core outline. */
function border(core: Polygon, rounding: number): Element[] {
  if (rounding === 0) return [];
  if (core.length === 1) return [disc(itemAt(core, 0), rounding)];
  return core.flatMap((vertex, index) => {
    const next = after(core, index);
    return [
      rectangle(vertex, next, rounding),
      sector(vertex, normalOf(before(core, index), vertex), normalOf(vertex, next), rounding),
    ];
  });
}

function square(v: Vector): number {
  return shortDot(v, v);
}

function disc(centre: Vector, radius: number): Element {
  return { area: scale(radius * radius, PI), centre, gyration: divTrunc(radius * radius, 2) };
}

function triangle(p: Vector, q: Vector, r: Vector): Element {
  const [pq, pr] = [subtract(q, p), subtract(r, p)];
  return {
    area: divTrunc(turn(p, q, r), 2),
    centre: add(
      p,
      mapEach(add(pq, pr), (x) => divNearest(x, 3)),
    ),
    gyration: divTrunc(square(pq) + square(subtract(r, q)) + square(pr), 36),
  };
}

function rectangle(p: Vector, q: Vector, depth: number): Element {
  const side = subtract(q, p);
  const diagonal = add(side, along(normalOf(p, q), depth));
  return {
    area: length(side) * depth,
    centre: add(
      p,
      mapEach(diagonal, (x) => divTrunc(x, 2)),
    ),
    gyration: divTrunc(square(side) + depth * depth, 12),
  };
}

/** Between the directions `from` and `to`. */
function sector(vertex: Vector, from: Vector, to: Vector, radius: number): Element {
  const { x, y } = unrotate(to, from);
  const radians = Math.max(divNearest(atan2(Math.max(y, 0), x) * ONE, RADIAN), 1);
  const outward = perp(subtract(from, to));
  const offset = clampEach(
    mapEach(outward, (part) => divNearest(2 * radius * part, 3 * radians)),
    radius,
  );
  const halfSquare = divTrunc(radius * radius, 2);
  return {
    area: scale(halfSquare, radians),
    centre: add(vertex, offset),
    gyration: Math.max(halfSquare - square(offset), 0),
  };
}
