import { clampAbs } from "../../math/integer.js";

/** A velocity and a rim speed, side by side. The solver changes it in place. [physics.rim] */
export interface Motion {
  x: number;
  y: number;
  rim: number;
}

/** The solver keeps each component within this, which bounds all its products. [physics.apply] */
export const MAX_MOTION = 2 ** 24;

export function noMotion(): Motion {
  return { x: 0, y: 0, rim: 0 };
}

/** Builds a motion one component at a time. */
export function motionFrom(component: (axis: keyof Motion) => number): Motion {
  return { x: component("x"), y: component("y"), rim: component("rim") };
}

/** [physics.apply] */
export function accelerate(
  motion: Motion,
  x: number,
  y: number,
  rim: number,
  most = MAX_MOTION,
): void {
  motion.x = clampAbs(motion.x + x, most);
  motion.y = clampAbs(motion.y + y, most);
  motion.rim = clampAbs(motion.rim + rim, most);
}

export function isSlowerThan({ x, y, rim }: Motion, limit: number): boolean {
  return Math.abs(x) < limit && Math.abs(y) < limit && Math.abs(rim) < limit;
}

export function isSameMotion(a: Motion, b: Motion): boolean {
  return a.x === b.x && a.y === b.y && a.rim === b.rim;
}
