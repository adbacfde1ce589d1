/** Arithmetic on the slots of one body. [rooms.transaction] */

import { clamp } from "../../math/integer.js";
import type { Declarations } from "../declarations.js";

export interface Stack {
  readonly item: number;
  readonly count: number;
}

export const EMPTY_STACK: Stack = { item: 0, count: 0 };

export function stackOf(item: number, count: number): Stack {
  return count > 0 ? { item, count } : EMPTY_STACK;
}

export function isEmpty({ count }: Stack): boolean {
  return count === 0;
}

/** How many of an item fit in a slot, or 0 if the item is not declared. */
export function stackLimit(room: Declarations, item: number): number {
  return room.items[item - 1]?.stack ?? 0;
}

/** Fills the item's stacks and then the empty slots. It gives how many did not fit. */
export function addItems(room: Declarations, slots: Stack[], { item, count }: Stack): number {
  let left = count;
  for (const wanted of [item, EMPTY_STACK.item]) {
    for (const [index, stack] of slots.entries()) {
      if (stack.item !== wanted) continue;
      const added = clamp(stackLimit(room, item) - stack.count, 0, left);
      slots[index] = stackOf(item, stack.count + added);
      left -= added;
    }
  }
  return left;
}

/** Takes from the item's stacks, the last one first. It gives how many were missing. */
export function removeItems(slots: Stack[], { item, count }: Stack): number {
  let left = count;
  for (const [index, stack] of [...slots.entries()].reverse()) {
    if (stack.item !== item) continue;
    const taken = Math.min(stack.count, left);
    slots[index] = stackOf(item, stack.count - taken);
    left -= taken;
  }
  return left;
}
