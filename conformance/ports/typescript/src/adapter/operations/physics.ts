import { ensure } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { ONE } from "../../math/fixed.js";
import { collideAt } from "../../physics/geometry/collide.js";
import { sweep } from "../../physics/geometry/sweep.js";
import { isLegalBody } from "../../physics/limits.js";
import { withForce, withImpulse } from "../../physics/load.js";
import { overlapQuery, pointQuery, rayQuery } from "../../physics/queries.js";
import { innerRadius } from "../../physics/shape.js";
import { rimSpeed } from "../../physics/speed.js";
import { structureOf } from "../../physics/structure.js";
import {
  body,
  figure,
  filter,
  load,
  manifold,
  motionFields,
  queryFigure,
  vector,
  world,
} from "../forms/physics.js";
import { integer, list, nullable, record } from "../json.js";
import { operation, type Operations } from "../operation.js";

const measures = record({
  outerRadius: integer,
  innerRadius: integer,
  turnFactor: integer,
  rim: integer,
});
const sweepHit = record({ before: integer, time: integer, manifold });
const rayHit = record({ body: integer, distance: integer, point: vector, normal: vector });

/** The operations that are the same in the layer `shapes`. */
export function figureOperations(layer: string): Operations {
  return {
    [`${layer}.manifold`]: operation([figure, figure], manifold, (a, b) => collideAt(a, b, 0)),
    [`${layer}.sweep`]: operation(
      [figure, figure, integer, integer, integer],
      nullable(sweepHit),
      (a, b, aim, stride, limit) => sweep(a, b, { aim, stride, limit }),
    ),
  };
}

export const PHYSICS_OPERATIONS: Operations = {
  "physics.body": operation([body], measures, (given) => {
    ensure(isLegalBody(given), "out_of_range");
    const { radius, turnFactor, solids } = structureOf(given, []);
    return {
      outerRadius: radius,
      innerRadius: innerRadius(itemAt(solids, 0)),
      turnFactor: turnFactor / ONE,
      rim: rimSpeed(given.spin, radius),
    };
  }),
  "physics.impulse": operation([body, load], record(motionFields), withImpulse),
  "physics.force": operation([body, load], record(motionFields), withForce),

  ...figureOperations("physics"),

  "physics.point_query": operation([world, vector, filter], list(integer), pointQuery),
  "physics.overlap_query": operation([world, queryFigure, filter], list(integer), overlapQuery),
  "physics.ray_query": operation([world, vector, vector, filter], nullable(rayHit), rayQuery),
};
