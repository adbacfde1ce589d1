/** An input, written against the one before it. [rollback.frame-bits] [wire.inputs] */

import { itemAt } from "../lists.js";
import type { Input } from "../world/state.js";
import { width, type BitReader, type BitWriter } from "./bits.js";
import { makeInput } from "./input.js";
import type { Layout } from "./schema.js";

export function writeInput(bits: BitWriter, layout: Layout, before: Input, input: Input): void {
  bits.number(input.buttons, layout.buttons);
  layout.axes.forEach((steps, axis) => {
    const value = itemAt(input.axes, axis);
    if (bits.flag(value !== before.axes[axis])) bits.number(value + steps, width(2 * steps));
  });
}

/** An axis may come out above its steps. The caller finds that when it writes the clean input. */
export function readInput(bits: BitReader, layout: Layout, before: Input): Input {
  const buttons = bits.number(layout.buttons);
  const axes = layout.axes.map((steps, axis) =>
    bits.flag() ? bits.number(width(2 * steps)) - steps : itemAt(before.axes, axis),
  );
  return makeInput(buttons, axes);
}
