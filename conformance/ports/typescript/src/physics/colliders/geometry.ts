/** [shapes.geometry] */

import { findSorted } from "../../lists.js";
import type { Collider } from "./collider.js";

/** A list of colliders, which all the bodies that have them share. */
export interface Geometry {
  readonly number: number;
  /** It stays even when no body has it. */
  readonly kept: boolean;
  readonly colliders: readonly Collider[];
}

export function findGeometry(
  geometries: readonly Geometry[],
  number: number,
): Geometry | undefined {
  return findSorted(geometries, (geometry) => geometry.number - number);
}
