/** [shapes.convex] */

import { itemAt } from "../../lists.js";
import {
  add,
  isZero,
  negate,
  normalise,
  perp,
  project,
  rotate,
  shortDot,
  subtract,
  vector,
  X_AXIS,
  Y_AXIS,
  type Vector,
} from "../../math/vector.js";

/** A core of 1 to 8 vertices, and all that is within `rounding` of it. */
export interface Convex {
  readonly vertices: readonly Vector[];
  /** One for each face. A single vertex has no faces. */
  readonly normals: readonly Vector[];
  readonly rounding: number;
}

const BOX_NORMALS = [X_AXIS, Y_AXIS, negate(X_AXIS), negate(Y_AXIS)];
const UPRIGHT_NORMALS = [X_AXIS, negate(X_AXIS)];
const LEVEL_NORMALS = [negate(Y_AXIS), Y_AXIS];

/** The previous vertex, going round. */
export function before(vertices: readonly Vector[], index: number): Vector {
  return itemAt(vertices, (index + vertices.length - 1) % vertices.length);
}

/** The next vertex, going round. */
export function after(vertices: readonly Vector[], index: number): Vector {
  return itemAt(vertices, (index + 1) % vertices.length);
}

export function endOf({ vertices }: Convex, face: number): Vector {
  return after(vertices, face);
}

export function normalOf(from: Vector, to: Vector): Vector {
  return normalise(negate(perp(subtract(to, from))));
}

/** Of at least two vertices. */
export function makeConvex(vertices: readonly Vector[], rounding: number): Convex {
  const normals = vertices.map((vertex, index) => normalOf(vertex, after(vertices, index)));
  return { vertices, normals, rounding };
}

export function roundedBox(half: Vector, rounding: number): Convex {
  const corner = vector(half.x - rounding, half.y - rounding);
  const { x, y } = corner;
  if (isZero(corner)) return { vertices: [corner], normals: [], rounding };
  if (x === 0 || y === 0) {
    const normals = x === 0 ? UPRIGHT_NORMALS : LEVEL_NORMALS;
    return { vertices: [negate(corner), corner], normals, rounding };
  }
  const vertices = [vector(x, -y), corner, vector(-x, y), negate(corner)];
  return { vertices, normals: BOX_NORMALS, rounding };
}

export function transformed(convex: Convex, offset: Vector, facing: Vector): Convex {
  const { vertices, normals, rounding } = convex;
  if (facing === X_AXIS)
    return { vertices: vertices.map((v) => add(offset, v)), normals, rounding };
  return {
    vertices: vertices.map((vertex) => add(offset, rotate(vertex, facing))),
    normals: normals.map((normal) => rotate(normal, facing)),
    rounding,
  };
}

/** How far a convex reaches past a point, along a direction. [shapes.height] */
export function height({ vertices, rounding }: Convex, origin: Vector, direction: Vector): number {
  let greatest = -Infinity;
  for (const vertex of vertices) {
    greatest = Math.max(greatest, project(subtract(vertex, origin), direction));
  }
  return greatest + rounding;
}

/** The face that points most along a direction, or 0 if there is no face. [shapes.height] */
export function faceToward({ normals }: Convex, direction: Vector): number {
  let best = 0;
  let greatest = -Infinity;
  normals.forEach((normal, face) => {
    const agreement = shortDot(normal, direction);
    if (agreement <= greatest) return;
    best = face;
    greatest = agreement;
  });
  return best;
}
