import { xxhash32 } from "../math/hash.js";
import type { Vector } from "../math/vector.js";
import { encode, int32, repeated, struct, uint16, uint32 } from "../world/bytes.js";
import { vector } from "../world/codecs.js";

/** A sound or a spark. It is no part of the state. [rollback.effect] */
export interface Effect {
  /** Its number in the schema. */
  readonly kind: number;
  /** It tells the effect from others of its kind, and is usually a seat or an id. */
  readonly key: number;
  readonly position: Vector;
  readonly strength: number;
}

export interface TickEffect {
  readonly tick: number;
  readonly effect: Effect;
}

const effects = repeated(
  struct<Effect>({ kind: uint16, key: uint32, position: vector, strength: int32 }),
);

/** [rollback.effect] */
export function hashEffects(list: readonly Effect[]): number {
  return xxhash32(encode(effects, list));
}

export function atTick(tick: number, list: readonly Effect[]): TickEffect[] {
  return list.map((effect) => ({ tick, effect }));
}
