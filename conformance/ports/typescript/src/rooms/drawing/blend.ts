/** The bodies that a client draws between two states, or after them. [rooms.blend] */

import { turnBetween, turned } from "../../math/angle.js";
import { divNearest } from "../../math/integer.js";
import { add, clampEach, subtract, vector, type Vector } from "../../math/vector.js";
import { isMover, MAX_POSITION, type Body } from "../../physics/body.js";
import { turnPerTick } from "../../physics/speed.js";
import { MS, ticksBetween } from "../../rollback/ticks.js";
import { span, TICK_PARTS } from "../../tuning/place.js";
import type { State } from "../../world/state.js";
import { findMover, wasTeleported } from "./teleport.js";

/** It identifies a picture. */
export interface Moment {
  /** The earlier state's. */
  readonly tick: number;
  /** How many ticks later the other state is. */
  readonly span: number;
  /** The time since the earlier state, in 1/256 of a tick. */
  readonly parts: number;
}

/** The most ticks between the two states of a picture. */
export const MAX_SPAN = 128;
export const MAX_EXTRAPOLATION = 100 * MS;

/** The picture's bodies, in id order. */
export function blend(earlier: State, later: State, parts: number): Body[] {
  const ticks = ticksBetween(earlier.tick, later.tick);
  const whole = TICK_PARTS * ticks;
  const rate = earlier.settings.tickRate;
  if (parts >= whole) return later.bodies.map((body) => extrapolate(body, parts - whole, rate));
  return earlier.bodies.map((body) => {
    const next = isMover(body) ? findMover(later, body.id) : undefined;
    return next === undefined || wasTeleported(body, next, ticks, rate)
      ? extrapolate(body, parts, rate)
      : interpolate(body, next, parts, whole);
  });
}

function interpolate(from: Body, to: Body, parts: number, whole: number): Body {
  const move = fractionOf(subtract(to.position, from.position), parts, whole);
  const turn = divNearest(turnBetween(from.angle, to.angle) * parts, whole);
  return { ...from, position: add(from.position, move), angle: turned(from.angle, turn) };
}

function extrapolate(body: Body, parts: number, rate: number): Body {
  if (!isMover(body)) return body;
  const capped = Math.min(parts, span(MAX_EXTRAPOLATION, rate));
  const move = fractionOf(body.velocity, capped, TICK_PARTS * rate);
  const turn = divNearest(turnPerTick(body.spin, rate) * capped, TICK_PARTS);
  const position = clampEach(add(body.position, move), MAX_POSITION);
  return { ...body, position, angle: turned(body.angle, turn) };
}

function fractionOf({ x, y }: Vector, parts: number, whole: number): Vector {
  return vector(divNearest(x * parts, whole), divNearest(y * parts, whole));
}
