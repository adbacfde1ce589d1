/** Stage 1: where each body would go if it met nothing. */

import { ONE, portion, ratio, scale } from "../../math/fixed.js";
import { clampAbs, divNearest, divTrunc } from "../../math/integer.js";
import { mulDivCeil } from "../../math/products.js";
import { add, vector, type Vector } from "../../math/vector.js";
import { isMover } from "../body.js";
import { launchCharacter } from "../character/flight.js";
import { BOUNDS_MARGIN, overlap, sweptBounds } from "../geometry/bounds.js";
import type { Path } from "../geometry/figure.js";
import { limitSpeed, MAX_SPEED, rimSpeed, turnPerTick } from "../speed.js";
import type { Actor } from "./actor.js";
import { motionFrom, type Motion } from "./motion.js";
import { passesFilter } from "./pairs.js";
import type { Tick } from "./tick.js";

/** [physics.flight] [physics.wake] [joints.wake] */
export function fly(tick: Tick): void {
  const awake = tick.actors.filter(({ body }) => isMover(body) && !body.asleep);
  const sleepers = new Set(tick.actors.filter((actor) => actor.isSleeper));
  const wake = (actor: Actor): void => {
    if (sleepers.delete(actor)) awake.push(actor);
  };
  // The loop also visits those that it wakes, so a whole pile wakes at once.
  for (const mover of awake) {
    launch(tick, mover);
    for (const sleeper of sleepers) {
      if (reaches(mover, sleeper)) wake(sleeper);
    }
    tick.partnersOf(mover).forEach(wake);
  }
  tick.movers = tick.actors.filter((actor) => actor.isAwake);
}

/** The path that a mover's mean motion gives. [physics.flight] */
export function pathOf({ phase, rate }: Tick, mover: Actor): Path {
  const { x, y, rim } = mover.mean;
  return {
    move: vector(portion(x, phase, rate), portion(y, phase, rate)),
    turn: turnPerTick(mover.spinOf(rim), rate),
  };
}

/** Half of a tick's drag acts before the other stages, and half after. [physics.drag] */
export function dragged({ phase, rate }: Tick, speed: number, drag: number, half: 0 | 1): number {
  if (drag === 0) return speed;
  const x = ratio(drag, 2000 * rate);
  const divisor = ONE + divNearest(6 * x + scale(x, x), 12);
  const lossPerSecond = ratio(drag * 1024, divNearest(divisor * 1000, 1024));
  const loss = portion(mulDivCeil(Math.abs(speed), lossPerSecond, ONE), 2 * phase + half, 2 * rate);
  return speed < 0 ? speed + loss : speed - loss;
}

/** [physics.drag] */
export function draggedVelocity(tick: Tick, { x, y }: Vector, drag: number, half: 0 | 1): Vector {
  return vector(dragged(tick, x, drag, half), dragged(tick, y, drag, half));
}

/** [shapes.wake] */
function reaches(mover: Actor, sleeper: Actor): boolean {
  for (const own of mover.pieces) {
    for (const other of sleeper.pieces) {
      if (overlap(own.bounds, other.bounds) && passesFilter(own, other)) return true;
    }
  }
  return false;
}

/** [physics.flight] */
function launch(tick: Tick, mover: Actor): void {
  const { body, isDynamic } = mover;
  const { x, y } = draggedVelocity(tick, body.velocity, isDynamic ? body.drag : 0, 0);
  mover.isAwake = true;
  mover.startSpin = dragged(tick, body.spin, isDynamic ? body.angularDrag : 0, 0);
  mover.start = { x, y, rim: rimSpeed(mover.startSpin, mover.radius) };
  if (isDynamic) mover.gain = gainOf(tick, mover);
  launchCharacter(tick, mover);

  const { start, gain } = mover;
  mover.end = motionFrom((axis) => start[axis] + gain[axis]);
  mover.mean = motionFrom((axis) => start[axis] + divTrunc(gain[axis], 2));
  mover.path = mover.freePath = pathOf(tick, mover);
  for (const piece of mover.pieces) piece.bounds = sweptBounds(piece, BOUNDS_MARGIN);
}

/** [physics.gravity] */
function gainOf({ world, phase, rate }: Tick, { body, start }: Actor): Motion {
  const pull = (axis: keyof Vector): number => {
    const gravity = divNearest(world.settings.gravity[axis] * body.gravityScale, 1000);
    return portion(gravity + body.acceleration[axis], phase, rate);
  };
  const end = limitSpeed(add(start, vector(pull("x"), pull("y"))), body.maxSpeed);
  const endRim = clampAbs(start.rim + portion(body.rimAcceleration, phase, rate), MAX_SPEED);
  return { x: end.x - start.x, y: end.y - start.y, rim: endRim - start.rim };
}
