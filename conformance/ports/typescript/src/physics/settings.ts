import { divTrunc, inRange, UINT32_MAX } from "../math/integer.js";
import { isZero, largest, vector, ZERO, type Vector } from "../math/vector.js";
import { makeBody, MAX_HALF, MAX_POSITION, type Body } from "./body.js";
import { box, type Shape } from "./shape.js";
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

/** The ids before it are the walls'. [physics.ids] */
export const FIRST_BODY_ID = 5;

export function isLegalTickRate(rate: number): boolean {
  return inRange(rate, 20, 240);
}

export function areLegalSettings(settings: Settings): boolean {
  const { size } = settings;
  const isLegalSide = (side: number): boolean => inRange(side, 2000, MAX_POSITION);
  return (
    settings.solver === 1 &&
    isLegalTickRate(settings.tickRate) &&
    largest(settings.gravity) <= 100_000_000 &&
    (isZero(size) || (isLegalSide(size.x) && isLegalSide(size.y))) &&
    inRange(settings.wallRestitution, 0, 1000) &&
    inRange(settings.wallFriction, 0, 10_000) &&
    inRange(settings.bounceThreshold, 0, MAX_SPEED) &&
    inRange(settings.sleepSpeed, 0, MAX_SPEED)
  );
}

/** Left, right, top and bottom. [physics.walls] */
export function wallsOf({ size, wallRestitution, wallFriction }: Settings): Body[] {
  if (isZero(size)) return [];
  const wall = (id: number, shape: Shape, position: Vector): Body =>
    makeBody(shape, {
      id,
      type: "static",
      position,
      restitution: wallRestitution,
      friction: wallFriction,
      layer: UINT32_MAX,
    });
  const middle = vector(divTrunc(size.x, 2), divTrunc(size.y, 2));
  const upright = box(MAX_HALF, middle.y + 2 * MAX_HALF);
  const level = box(middle.x + 2 * MAX_HALF, MAX_HALF);
  return [
    wall(1, upright, vector(-MAX_HALF, middle.y)),
    wall(2, upright, vector(size.x + MAX_HALF, middle.y)),
    wall(3, level, vector(middle.x, -MAX_HALF)),
    wall(4, level, vector(middle.x, size.y + MAX_HALF)),
  ];
}
