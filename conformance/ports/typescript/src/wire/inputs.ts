/** The payload of an `inputs` packet. [wire.inputs] */

import { times } from "../lists.js";
import { BitReader, BitWriter, ensureCanonical } from "../rollback/bits.js";
import { readInput, writeInput } from "../rollback/input-bits.js";
import { cleanInput, NEUTRAL_INPUT, sameInput } from "../rollback/input.js";
import type { Layout } from "../rollback/schema.js";
import type { Input } from "../world/state.js";

export function writeInputs(layout: Layout, inputs: readonly Input[]): Uint8Array {
  const bits = new BitWriter();
  let before = NEUTRAL_INPUT;
  for (const input of inputs.map((given) => cleanInput(layout, given))) {
    if (bits.flag(!sameInput(input, before))) writeInput(bits, layout, before, input);
    before = input;
  }
  return bits.finish();
}

export function readInputs(layout: Layout, count: number, bytes: Uint8Array): Input[] {
  const bits = new BitReader(bytes);
  let input = NEUTRAL_INPUT;
  const inputs = times(count, () => {
    if (bits.flag()) input = readInput(bits, layout, input);
    return input;
  });
  ensureCanonical(bytes, writeInputs(layout, inputs));
  return inputs;
}
