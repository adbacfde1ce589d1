/** Checking a list of colliders, and cutting it into convex pieces. [shapes.pieces] */

import { ensure } from "../../errors.js";
import { itemAt, times } from "../../lists.js";
import { divCeil, divNearest, divTrunc, inRange } from "../../math/integer.js";
import {
  add,
  length,
  mapEach,
  negate,
  rotation,
  subtract,
  X_AXIS,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { around, encloses, hull } from "../geometry/bounds.js";
import {
  after,
  height,
  makeConvex,
  roundedBox,
  transformed,
  type Convex,
} from "../geometry/convex.js";
import type { PieceShape } from "../shape.js";
import { hasLegalFields, type Collider, type Outline } from "./collider.js";
import { cleanPolygon, roundPolygon, type Polygon } from "./polygon.js";
import { innerFacesOf, split } from "./split.js";

const MAX_COLLIDERS = 256;
const MAX_POINTS = 4096;
const MAX_PIECES = 16384;
/** The longest piece of a chain. */
const MAX_SEGMENT = 2 ** 21;

/** A collider's pieces, before its offset and its angle are applied. */
export interface Decomposition {
  readonly convexes: readonly Convex[];
  /** The core outline. A chain has none. */
  readonly core: Polygon;
}

/** A list of colliders is never changed, so it is split only once. */
const splitLists = new WeakMap<readonly Collider[], readonly PieceShape[]>();

/** The pieces, measured from the body's position. It throws the errors of [shapes.legal]. */
export function splitColliders(colliders: readonly Collider[]): readonly PieceShape[] {
  const pieces = splitLists.get(colliders) ?? checkAndSplit(colliders);
  splitLists.set(colliders, pieces);
  return pieces;
}

export function decompose({ outline, rounding }: Collider): Decomposition {
  const { kind, half, points } = outline;
  switch (kind) {
    case "circle":
    case "capsule":
    case "box": {
      const convex = roundedBox(half, kind === "box" ? rounding : Math.min(half.x, half.y));
      return { convexes: [convex], core: convex.vertices };
    }
    case "polygon": {
      const core = roundPolygon(cleanPolygon(points), rounding);
      return { convexes: split(core).map((part) => makeConvex(part, rounding)), core };
    }
    case "chain":
    case "loop":
      return { convexes: segmentsOf(outline), core: [] };
  }
}

/** The same piece, measured from another point of its body. */
export function measuredFrom(piece: PieceShape, centre: Vector): PieceShape {
  const convex = transformed(piece.convex, negate(centre), X_AXIS);
  return { ...piece, convex, coreRadius: coreRadiusOf(convex) };
}

/** Whether the hull of each piece is within ±`most`. [shapes.legal] */
export function areWithin(pieces: readonly PieceShape[], most: number): boolean {
  const limits = around(ZERO, most, most);
  return pieces.every(({ convex }) => encloses(limits, hull(convex)));
}

/** [shapes.legal] */
function checkAndSplit(colliders: readonly Collider[]): PieceShape[] {
  const points = colliders.reduce((sum, { outline }) => sum + outline.points.length, 0);
  ensure(inRange(colliders.length, 1, MAX_COLLIDERS) && points <= MAX_POINTS, "out_of_range");
  const pieces: PieceShape[] = [];
  colliders.forEach((collider, index) => {
    ensure(hasLegalFields(collider), "out_of_range");
    pieces.push(...piecesOfCollider(collider, index));
    ensure(pieces.length <= MAX_PIECES, "out_of_range");
  });
  return pieces;
}

function piecesOfCollider(collider: Collider, index: number): PieceShape[] {
  const { convexes, core } = decompose(collider);
  const facing = rotation(collider.angle);
  return convexes.map((local, number) => {
    const convex = transformed(local, collider.offset, facing);
    return {
      kind: "piece",
      convex,
      collider: index,
      number,
      innerFaces: collider.outline.kind === "polygon" ? innerFacesOf(local.vertices, core) : 0,
      innerRadius: innerRadiusOf(local),
      coreRadius: coreRadiusOf(convex),
    };
  });
}

/** It counts the segments first, since a chain could ask for very many. [shapes.chain] */
function segmentsOf({ kind, points }: Outline): Convex[] {
  const lines = (kind === "loop" ? points : points.slice(0, -1)).map((start, index) => {
    const line = subtract(after(points, index), start);
    return { start, line, cuts: divCeil(length(line), MAX_SEGMENT) };
  });
  const count = lines.reduce((sum, { cuts }) => sum + cuts, 0);
  ensure(count > 0, "sliver");
  ensure(count <= MAX_PIECES, "out_of_range");
  return lines.flatMap(({ start, line, cuts }) => {
    const point = (k: number): Vector =>
      add(
        start,
        mapEach(line, (x) => divNearest(x * k, cuts)),
      );
    return times(cuts, (k) => makeConvex([point(k), point(k + 1)], 0));
  });
}

function innerRadiusOf(convex: Convex): number {
  const { vertices, normals, rounding } = convex;
  const widths = normals.map((normal, face) =>
    height(convex, itemAt(vertices, face), negate(normal)),
  );
  return divTrunc((widths.length === 0 ? rounding : Math.min(...widths)) + rounding, 2);
}

function coreRadiusOf({ vertices }: Convex): number {
  return Math.max(...vertices.map(length));
}
