/** A character as it moves through a tick, and what changes its velocity. */

import { clamp } from "../../math/integer.js";
import {
  add,
  along,
  isZero,
  negate,
  project,
  subtract,
  ZERO,
  type Vector,
} from "../../math/vector.js";
import { limitSpeed, MAX_SPEED } from "../speed.js";
import { NO_SURFACE, type Surface } from "./character.js";
import { pushingVelocity, surfaceVelocity, type Obstacle } from "./obstacle.js";
import type { Probe } from "./probe.js";

export function surfaceOf({ piece }: Obstacle, normal: Vector): Surface {
  return { body: piece.body.id, collider: piece.collider, normal };
}

export class Walk {
  floor: Obstacle | undefined;
  wall = NO_SURFACE;
  ceiling = NO_SURFACE;

  /** While there is a floor, the velocity is relative to it. */
  constructor(
    readonly probe: Probe,
    public centre: Vector,
    public velocity: Vector,
  ) {}

  get risingSpeed(): number {
    return project(this.velocity, this.probe.up);
  }

  get floorVelocity(): Vector {
    return this.floor === undefined ? ZERO : surfaceVelocity(this.floor);
  }

  moveBy(move: Vector): void {
    this.centre = add(this.centre, move);
  }

  speedUp(change: Vector): void {
    this.velocity = limitSpeed(add(this.velocity, change), MAX_SPEED);
  }

  /** [character.land] */
  land(floor: Obstacle): void {
    const { side } = this.probe;
    const speed = project(this.velocity, side);
    const floorSpeed = this.floor === undefined ? project(surfaceVelocity(floor), side) : 0;
    this.velocity = along(side, speed - clamp(floorSpeed, Math.min(speed, 0), Math.max(speed, 0)));
    this.floor = floor;
  }

  /** It keeps the floor's velocity, other than any downward part. [character.land] */
  leaveFloor(): void {
    const { floorVelocity } = this;
    const { up } = this.probe;
    this.speedUp(subtract(floorVelocity, along(up, Math.min(project(floorVelocity, up), 0))));
    this.floor = undefined;
  }

  /** [character.touch] */
  touch(obstacle: Obstacle, kind: "wall" | "ceiling"): void {
    const { up } = this.probe;
    this[kind] = surfaceOf(obstacle, obstacle.normal);
    if (isZero(up)) this.stop(obstacle.normal, obstacle);
    else if (kind === "wall") this.stopSideways(obstacle.normal, obstacle);
    else if (this.floor === undefined) this.stop(negate(up), obstacle);
  }

  /** Removes the speed at which it closes on an obstacle, along a direction. [character.touch] */
  stop(direction: Vector, obstacle: Obstacle): void {
    const relative = subtract(pushingVelocity(obstacle), add(this.floorVelocity, this.velocity));
    const closing = project(relative, direction);
    if (closing > 0) this.speedUp(along(direction, closing));
  }

  /** A normal that leans to neither side stops nothing. [character.touch] */
  stopSideways(normal: Vector, obstacle: Obstacle): void {
    const { side } = this.probe;
    const lean = project(normal, side);
    if (lean !== 0) this.stop(lean > 0 ? side : negate(side), obstacle);
  }
}
