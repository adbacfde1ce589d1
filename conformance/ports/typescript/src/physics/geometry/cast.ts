/** Moving one shape in a straight line until it meets another. [shapes.cast] */

import { divCeil, divNearest } from "../../math/integer.js";
import { add, length, mapEach, project, type Vector } from "../../math/vector.js";
import { collide } from "./collide.js";
import { centredAt, place, type Placed, type Pose } from "./figure.js";
import { nearestPoint } from "./manifold.js";
import type { RayEntry } from "./ray.js";

export interface CastHit extends RayEntry {
  readonly point: Vector;
}

/** A deeper overlap is a hit. */
const LIMIT = 4;
/** The overlap that each step tries to reach. */
const AIM = 8;

/** The move is not (0, 0). Every product has fewer than 52 bits. */
export function cast(target: Placed, pose: Pose, move: Vector): CastHit | null {
  const whole = length(move);
  let done = 0;
  for (;;) {
    const offset = mapEach(move, (component) => divNearest(component * done, whole));
    const moved = place(centredAt(pose, add(pose.position, offset)));
    const { normal, separation, points } = collide(target, moved);
    const closed = -project(move, normal);
    if (done === 0 && closed <= LIMIT) return null;
    if (separation < -LIMIT) {
      const distance = Math.max(done - divCeil(-separation * whole, Math.max(closed, 1)), 0);
      return { distance, normal, point: nearestPoint(points).onA };
    }
    if ((separation + LIMIT) * whole >= closed * (whole - done)) return null;
    done = Math.min(done + divCeil((separation + AIM) * whole, closed), whole);
  }
}
