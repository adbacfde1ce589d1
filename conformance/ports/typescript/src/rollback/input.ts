/** [rollback.input] */

import { sameNumbers, times } from "../lists.js";
import { clampAbs } from "../math/integer.js";
import { AXIS_COUNT, type Input, type Player } from "../world/state.js";
import type { Layout } from "./schema.js";

export interface SeatInput {
  readonly seat: number;
  readonly input: Input;
}

export interface TickInput {
  readonly tick: number;
  readonly input: Input;
}

/** Axes that are not given are 0. */
export function makeInput(buttons: number, axes: readonly number[] = []): Input {
  return { buttons, axes: times(AXIS_COUNT, (axis) => axes[axis] ?? 0) };
}

export const NEUTRAL_INPUT = makeInput(0);

export function sameInput(a: Input, b: Input): boolean {
  return a.buttons === b.buttons && sameNumbers(a.axes, b.axes);
}

/** A mask made by shifting would be wrong for 32 buttons, since `1 << 32` is 1. */
export function cleanButtons(layout: Layout, buttons: number): number {
  return buttons % 2 ** layout.buttons;
}

/** Whatever is not declared becomes 0, and each axis is kept within its steps. */
export function cleanInput(layout: Layout, { buttons, axes }: Input): Input {
  return {
    buttons: cleanButtons(layout, buttons),
    axes: axes.map((value, axis) => clampAbs(value, layout.axes[axis] ?? 0)),
  };
}

export function isDown(buttons: number, button: number): boolean {
  return (buttons & (1 << button)) !== 0;
}

export function pressed({ input }: Player, button: number): boolean {
  return isDown(input.buttons, button);
}

export function justPressed({ input, before }: Player, button: number): boolean {
  return isDown(input.buttons & ~before, button);
}

export function justReleased({ input, before }: Player, button: number): boolean {
  return isDown(before & ~input.buttons, button);
}
