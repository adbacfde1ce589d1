import { inRange } from "../math/integer.js";
import { isZero, largest, ZERO, type Vector } from "../math/vector.js";
import { MAX_POSITION } from "./body.js";
import { MAX_SPEED } from "./speed.js";

/** [physics.settings] */
export interface Settings {
  /** The revision of the solver. */
  readonly solver: number;
  readonly tickRate: number;
  readonly gravity: Vector;
  /** Of the space between the walls, or (0, 0) for no walls. */
  readonly size: Vector;
  readonly wallRestitution: number;
  readonly wallFriction: number;
  /** A slower impact does not bounce. */
  readonly bounceThreshold: number;
  readonly sleepSpeed: number;
}

/** The solver revision that has colliders, joints and characters. [shapes.revision] */
export const LATEST_REVISION = 2;

export const DEFAULT_SETTINGS: Settings = {
  solver: 1,
  tickRate: 60,
  gravity: ZERO,
  size: ZERO,
  wallRestitution: 0,
  wallFriction: 0,
  bounceThreshold: 50_000,
  sleepSpeed: 500,
};

/** [physics.settings] */
export function isLegalTickRate(rate: number): boolean {
  return inRange(rate, 20, 240);
}

/** [physics.settings] */
export function areLegalSettings(settings: Settings): boolean {
  const { size } = settings;
  const isLegalSide = (side: number): boolean => inRange(side, 2000, MAX_POSITION);
  return (
    inRange(settings.solver, 1, LATEST_REVISION) &&
    isLegalTickRate(settings.tickRate) &&
    largest(settings.gravity) <= 100_000_000 &&
    (isZero(size) || (isLegalSide(size.x) && isLegalSide(size.y))) &&
    inRange(settings.wallRestitution, 0, 1000) &&
    inRange(settings.wallFriction, 0, 10_000) &&
    inRange(settings.bounceThreshold, 0, MAX_SPEED) &&
    inRange(settings.sleepSpeed, 0, MAX_SPEED)
  );
}
