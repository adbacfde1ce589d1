/** Splitting a polygon into convex parts. [shapes.split] */

import { itemAt, times } from "../../lists.js";
import { divTrunc } from "../../math/integer.js";
import { equal, shortCross, shortDot, subtract, type Vector } from "../../math/vector.js";
import { after, before } from "../geometry/convex.js";
import { corners, edgeAt, meet, turn, turnAt, type Polygon } from "./polygon.js";

const MAX_VERTICES = 8;

export function split(polygon: Polygon): Polygon[] {
  const reflex = polygon.findIndex((_, index) => turnAt(polygon, index) < 0);
  if (reflex >= 0) return splitAlong(polygon, reflex, cut(polygon, reflex));
  const part = corners(polygon);
  return part.length <= MAX_VERTICES ? [part] : splitAlong(part, 0, divTrunc(part.length, 2));
}

/** A bit for each face of a part that is not on the outline of the whole polygon. */
export function innerFacesOf(part: Polygon, whole: Polygon): number {
  const isOuter = (from: Vector, to: Vector): boolean =>
    whole.some(
      (start, edge) =>
        (equal(start, from) || equal(after(whole, edge), to)) &&
        shortCross(edgeAt(whole, edge), subtract(to, from)) === 0,
    );
  return part.reduce(
    (bits, from, face) => (isOuter(from, after(part, face)) ? bits : bits | (1 << face)),
    0,
  );
}

function splitAlong(polygon: Polygon, from: number, to: number): Polygon[] {
  return [...split(stretch(polygon, from, to)), ...split(stretch(polygon, to, from))];
}

function stretch(polygon: Polygon, from: number, to: number): Polygon {
  const count = polygon.length;
  return times(((to - from + count) % count) + 1, (step) => itemAt(polygon, (from + step) % count));
}

/** The other end of the best diagonal from a reflex vertex. A simple polygon always has one. */
function cut(polygon: Polygon, from: number): number {
  const choices = polygon.map((vertex, to) => {
    const { left, right } = sides(polygon, from, vertex);
    const line = subtract(vertex, itemAt(polygon, from));
    return { to, rank: left >= 0 && right >= 0 ? 0 : 1, square: shortDot(line, line) };
  });
  choices.sort((a, b) => a.rank - b.rank || a.square - b.square);
  return itemAt(
    choices,
    choices.findIndex(({ to }) => isDiagonal(polygon, from, to)),
  ).to;
}

/** Where a point is, as seen from the two edges at a vertex. */
function sides(polygon: Polygon, index: number, point: Vector): { left: number; right: number } {
  const vertex = itemAt(polygon, index);
  return {
    left: turn(before(polygon, index), vertex, point),
    right: turn(vertex, after(polygon, index), point),
  };
}

function isInward(polygon: Polygon, index: number, point: Vector): boolean {
  const { left, right } = sides(polygon, index, point);
  return turnAt(polygon, index) < 0 ? left > 0 || right > 0 : left > 0 && right > 0;
}

function isDiagonal(polygon: Polygon, from: number, to: number): boolean {
  const p = itemAt(polygon, from);
  const q = itemAt(polygon, to);
  const isEnd = (index: number): boolean => index === from || index === to;
  const blocks = (start: Vector, edge: number): boolean =>
    !isEnd(edge) && !isEnd((edge + 1) % polygon.length) && meet(p, q, start, after(polygon, edge));
  return isInward(polygon, from, q) && isInward(polygon, to, p) && !polygon.some(blocks);
}
