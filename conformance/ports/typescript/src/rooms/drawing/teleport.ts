import { divTrunc } from "../../math/integer.js";
import { isMover, type Body } from "../../physics/body.js";
import { findBody } from "../../physics/world.js";
import type { State } from "../../world/state.js";

export function findMover(state: State, id: number): Body | undefined {
  const body = findBody(state, id);
  return body !== undefined && isMover(body) ? body : undefined;
}

/** Whether a body's velocities cannot explain how it moved in 1 to 128 ticks. [rooms.teleport] */
export function wasTeleported(earlier: Body, later: Body, ticks: number, rate: number): boolean {
  return (["x", "y"] as const).some((axis) => {
    const v0 = earlier.velocity[axis];
    const v1 = later.velocity[axis];
    const expected = divTrunc((v0 + v1) * ticks, 2 * rate);
    const doubt = divTrunc((4 * Math.abs(v1 - v0) + Math.abs(v0) + Math.abs(v1)) * ticks, 4 * rate);
    const moved = later.position[axis] - earlier.position[axis];
    return Math.abs(moved - expected) > doubt + 4000 + 2000 * ticks;
  });
}
