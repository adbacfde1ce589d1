import { itemAt, times } from "../lists.js";
import { clampAbs, divNearest } from "../math/integer.js";
import type { Input } from "../world/state.js";
import { isDown, makeInput } from "./input.js";
import type { Layout } from "./schema.js";

interface Button {
  down: boolean;
  reported: boolean;
  /** How many changes no sample has shown yet. */
  pending: number;
}

/** It turns keys that change at any moment into one input a tick. [rollback.sampler] */
export class Sampler {
  readonly #buttons: readonly Button[];
  readonly #axes: number[];

  constructor(private readonly layout: Layout) {
    this.#buttons = times(layout.buttons, () => ({ down: false, reported: false, pending: 0 }));
    this.#axes = layout.axes.map(() => 0);
  }

  setButton(index: number, down: boolean): void {
    const button = itemAt(this.#buttons, index);
    if (button.down === down) return;
    button.down = down;
    // Dropping a whole tap keeps a storm of them from playing on for long.
    button.pending = button.pending === 4 ? 3 : button.pending + 1;
  }

  /** From a device whose values reach ±`fullScale`. */
  setAxis(index: number, value: number, fullScale: number): void {
    const steps = itemAt(this.layout.axes, index);
    this.#axes[index] = clampAbs(divNearest(value * steps, fullScale), steps);
  }

  /** Sets every button and axis at once. */
  hold({ buttons, axes }: Input): void {
    for (const index of this.#buttons.keys()) this.setButton(index, isDown(buttons, index));
    for (const [index, steps] of this.layout.axes.entries()) {
      this.setAxis(index, itemAt(axes, index), steps);
    }
  }

  sample(): Input {
    let buttons = 0;
    for (const [index, button] of this.#buttons.entries()) {
      if (button.pending > 0) {
        button.reported = !button.reported;
        button.pending -= 1;
      }
      if (button.reported) buttons |= 1 << index;
    }
    return makeInput(buttons >>> 0, this.#axes);
  }
}
