/** The geometries in a snapshot, which are sent whole when they change. [shapes.snapshot] */

import { attempt, ensure, fail } from "../errors.js";
import { deepEqual, times } from "../lists.js";
import { findGeometry, type Geometry } from "../physics/colliders/geometry.js";
import type { BitReader, BitWriter } from "../rollback/bits.js";
import { decode, encode } from "../world/bytes.js";
import { geometryContent } from "../world/shape-codecs.js";

export function writeGeometryEdits(
  bits: BitWriter,
  baseline: readonly Geometry[],
  geometries: readonly Geometry[],
): void {
  const numbers = new Set([...baseline, ...geometries].map(({ number }) => number));
  const changed = [...numbers]
    .filter(
      (number) => !deepEqual(findGeometry(baseline, number), findGeometry(geometries, number)),
    )
    .sort((a, b) => a - b);
  bits.list(changed, (number) => {
    const geometry = findGeometry(geometries, number);
    const bytes = geometry === undefined ? [] : encode(geometryContent, geometry);
    bits.number(number, 16);
    bits.number(bytes.length, 16);
    for (const byte of bytes) bits.number(byte, 8);
  });
}

export function readGeometryEdits(bits: BitReader, baseline: readonly Geometry[]): Geometry[] {
  const geometries = new Map(baseline.map((geometry) => [geometry.number, geometry]));
  let last = 0;
  while (bits.flag()) {
    const number = bits.number(16);
    ensure(number > last, "malformed");
    last = number;
    const bytes = Uint8Array.from(times(bits.number(16), () => bits.number(8)));
    if (bytes.length === 0) geometries.delete(number);
    else geometries.set(number, readGeometry(number, bytes));
  }
  return [...geometries.values()].sort((a, b) => a.number - b.number);
}

function readGeometry(number: number, bytes: Uint8Array): Geometry {
  return { number, ...(attempt(() => decode(geometryContent, bytes)) ?? fail("malformed")) };
}
