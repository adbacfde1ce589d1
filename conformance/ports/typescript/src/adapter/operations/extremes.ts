/** The operations that pass extreme values straight to one function. [extremes.arguments] */

import { itemAt } from "../../lists.js";
import { makeBody } from "../../physics/body.js";
import { until } from "../../physics/geometry/figure.js";
import { circle } from "../../physics/shape.js";
import { impactAt, type ImpactConditions } from "../../physics/tick/bounce.js";
import type { PerPoint } from "../../physics/tick/contact.js";
import type { Motion } from "../../physics/tick/motion.js";
import type { Rows } from "../../physics/tick/rows.js";
import {
  applyNormal,
  applyTangent,
  frictionImpulse,
  normalImpulses,
  type Constraint,
} from "../../physics/tick/solver.js";
import { springSpeed } from "../../physics/tick/substeps.js";
import { hashState } from "../../world/encoding.js";
import type { State } from "../../world/state.js";
import { motion, path, rows } from "../forms/physics.js";
import { boolean, hash, integer, list, nullable, record, via } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import type { Session } from "./matches.js";

interface Motions {
  readonly a: Motion;
  readonly b: Motion;
}

const motions = record<Motions>({ a: motion, b: motion });
const perPoint = via(
  list(integer),
  (pair): PerPoint => [itemAt(pair, 0), itemAt(pair, 1)],
  (pair) => pair,
);
const conditions = record<ImpactConditions>({
  gap: integer,
  rate: integer,
  bounceThreshold: integer,
  followsABounce: boolean,
});
const impact = record({ speed: integer, change: integer, timeLeft: integer });

export function extremeOperations(sessions: Handles<Session>): Operations {
  return {
    "extremes.apply_normal": operation(
      [rows, perPoint, motions],
      motions,
      (given, [p0, p1], now) => {
        applyNormal(constraintOf(given, now), p0, p1, "now");
        return now;
      },
    ),
    "extremes.apply_tangent": operation([rows, integer, motions], motions, (given, p, now) => {
      applyTangent(constraintOf(given, now), p, "now");
      return now;
    }),
    "extremes.normal_impulses": operation(
      [rows, perPoint, perPoint, motions],
      perPoint,
      (given, goals, accumulated, now) =>
        normalImpulses(constraintOf(given, now), goals, accumulated, "now"),
    ),
    "extremes.friction_impulse": operation(
      [rows, perPoint, integer, motions],
      integer,
      (given, normalTotals, accumulated, now) =>
        frictionImpulse(constraintOf(given, now), normalTotals, accumulated, "now"),
    ),
    "extremes.impact": operation(
      [rows, conditions, motions, motions, motions],
      nullable(impact),
      (given, point, mean, end, gain) => {
        const a = { mean: mean.a, end: end.a, gain: gain.a };
        const b = { mean: mean.b, end: end.b, gain: gain.b };
        const found = impactAt({ rows: given, a, b }, itemAt(given.points, 0), point);
        return found === null ? null : { ...found, timeLeft: found.left };
      },
    ),
    "extremes.goal": operation([integer], integer, (r) => springSpeed(-r)),
    "extremes.until": operation([path, integer], path, until),
    "extremes.fill": operation([sessions, integer], hash, ({ match }, count) => {
      fill(match.state, count);
      return hashState(match.state);
    }),
  };
}

/** The solver changes the given motions in place. */
function constraintOf(given: Rows, { a, b }: Motions): Constraint<"now"> {
  return { rows: given, a: { now: a }, b: { now: b } };
}

/** It does not call `spawn`, which scans every body for sleeping ones. [extremes.fill] */
function fill(state: State, count: number): void {
  for (let added = 0; added < count; added++) {
    state.bodies.push(makeBody(circle(1000), { id: state.nextId++, type: "static" }));
  }
}
