/** xxHash32. `Math.imul` is the product that wraps; a plain `*` would round off the low bits. */

const P1 = 2654435761;
const P2 = 2246822519;
const P3 = 3266489917;
const P4 = 668265263;
const P5 = 374761393;

const STRIPE_BYTES = 16;

/** [math.hash] */
export function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** [math.hash] */
export function xxhash32(bytes: Uint8Array, seed = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let offset = bytes.length - (bytes.length % STRIPE_BYTES);
  let hash = (offset > 0 ? hashStripes(view, offset, seed) : seed + P5) + bytes.length;
  for (; offset + 4 <= bytes.length; offset += 4) {
    hash = Math.imul(rotateLeft(hash + Math.imul(view.getInt32(offset, true), P3), 17), P4);
  }
  for (; offset < bytes.length; offset++) {
    hash = Math.imul(rotateLeft(hash + Math.imul(view.getUint8(offset), P5), 11), P1);
  }
  hash = Math.imul(hash ^ (hash >>> 15), P2);
  hash = Math.imul(hash ^ (hash >>> 13), P3);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** [math.hash] */
function hashStripes(view: DataView, end: number, seed: number): number {
  const lane = (start: number, first: number): number => {
    let value = first | 0;
    for (let offset = start; offset < end; offset += STRIPE_BYTES) {
      value = Math.imul(rotateLeft(value + Math.imul(view.getInt32(offset, true), P2), 13), P1);
    }
    return value;
  };
  return (
    rotateLeft(lane(0, seed + P1 + P2), 1) +
    rotateLeft(lane(4, seed + P2), 7) +
    rotateLeft(lane(8, seed), 12) +
    rotateLeft(lane(12, seed - P1), 18)
  );
}
