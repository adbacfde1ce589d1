import { turnBetween } from "../../math/angle.js";
import { divTrunc } from "../../math/integer.js";
import { add, isZero, largest, subtract, vector, ZERO, type Vector } from "../../math/vector.js";
import { isMover } from "../../physics/body.js";
import { MS, ticksBetween } from "../../rollback/ticks.js";
import type { State } from "../../world/state.js";
import { findMover, wasTeleported } from "./teleport.js";

/** What is added to a predicted body when it is drawn. */
export interface Offset {
  readonly id: number;
  readonly position: Vector;
  readonly turn: number;
}

/** A larger correction is shown at once. */
const MAX_OFFSET = 200_000;
const FADE_TIME = 80 * MS;

/** It hides the jump that a rollback would show. [rooms.corrections] */
export class Corrections {
  /** Those that are not all 0, in id order. */
  offsets: readonly Offset[] = [];

  /** For two predicted states of one tick: before a rollback, and after it. */
  correct(before: State, after: State): void {
    const known = new Map(this.offsets.map((offset) => [offset.id, offset]));
    const summed = before.bodies.filter(isMover).flatMap(({ id, position, angle }) => {
      const corrected = findMover(after, id);
      if (corrected === undefined) return [];
      const old = known.get(id) ?? { position: ZERO, turn: 0 };
      return {
        id,
        position: add(old.position, subtract(position, corrected.position)),
        turn: (old.turn + turnBetween(corrected.angle, angle)) | 0,
      };
    });
    this.offsets = summed
      .filter(({ position }) => largest(position) <= MAX_OFFSET)
      .filter(isVisible);
  }

  /** For two confirmed states that are 1 to 128 ticks apart. A teleport is not smoothed. */
  cut(earlier: State, later: State): void {
    const ticks = ticksBetween(earlier.tick, later.tick);
    this.offsets = this.offsets.filter(({ id }) => {
      const from = findMover(earlier, id);
      const to = findMover(later, id);
      if (from === undefined || to === undefined) return true;
      return !wasTeleported(from, to, ticks, earlier.settings.tickRate);
    });
  }

  /** The duration is in microseconds. */
  fade(duration: number): void {
    const faded = (value: number): number => divTrunc(value * FADE_TIME, FADE_TIME + duration);
    this.offsets = this.offsets
      .map(({ id, position: { x, y }, turn }) => ({
        id,
        position: vector(faded(x), faded(y)),
        turn: faded(turn),
      }))
      .filter(isVisible);
  }
}

function isVisible({ position, turn }: Offset): boolean {
  return !isZero(position) || turn !== 0;
}
