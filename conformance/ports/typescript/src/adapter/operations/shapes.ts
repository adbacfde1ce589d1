/** The operations of the layer `shapes` that need no handle, other than the stages. */

import { splitColliders } from "../../physics/colliders/pieces.js";
import {
  castQuery,
  colliderOverlapQuery,
  colliderPointQuery,
  rayQuery,
} from "../../physics/queries.js";
import { DEFAULT_SETTINGS, LATEST_REVISION } from "../../physics/settings.js";
import { structureOf } from "../../physics/structure.js";
import { isBodyWithin } from "../../rooms/interest.js";
import { nextIdOf, worldWith } from "../../rooms/view.js";
import { named, spawn } from "../../world/bodies.js";
import { spawnCompound } from "../../world/compounds.js";
import { createState } from "../../world/state.js";
import { body, filter, queryFigure, vector, world } from "../forms/physics.js";
import { character, colliders } from "../forms/shapes.js";
import { integer, list, nullable, record } from "../json.js";
import { operation, type Operations } from "../operation.js";
import { figureOperations } from "./physics.js";
import { snapshotOperations } from "./wire.js";

const piece = record({
  vertices: list(vector),
  normals: list(vector),
  rounding: integer,
  collider: integer,
  number: integer,
  innerFaces: integer,
  innerRadius: integer,
});
const massData = record({ centre: vector, radius: integer, turnFactor: integer });
const colliderIds = list(record({ body: integer, collider: integer }));
const hit = nullable(
  record({ body: integer, distance: integer, point: vector, normal: vector, collider: integer }),
);
const ids = list(integer);
const view = record({
  near: ids,
  nextId: integer,
  geometries: ids,
  joints: ids,
  jointCache: ids,
  characters: list(character),
});

export const SHAPE_OPERATIONS: Operations = {
  "shapes.pieces": operation([colliders], list(piece), (given) =>
    splitColliders(given).map((shape) => ({ ...shape, ...shape.convex })),
  ),
  "shapes.mass": operation([body, colliders], massData, (given, parts) => {
    const state = createState({ ...DEFAULT_SETTINGS, solver: LATEST_REVISION }, 0n);
    const id = parts.length === 0 ? spawn(state, given) : spawnCompound(state, given, parts);
    return structureOf(named(state, id), state.geometries);
  }),
  ...figureOperations("shapes"),

  "shapes.point_query": operation([world, vector, filter], colliderIds, colliderPointQuery),
  "shapes.overlap_query": operation(
    [world, queryFigure, filter],
    colliderIds,
    colliderOverlapQuery,
  ),
  "shapes.ray_query": operation([world, vector, vector, filter], hit, rayQuery),
  "shapes.cast_query": operation([world, queryFigure, vector, filter], hit, castQuery),

  ...snapshotOperations("shapes", LATEST_REVISION),
  "shapes.view": operation([world, ids, vector, integer], view, (given, shown, point, distance) => {
    const seen = worldWith(
      given,
      given.bodies.filter(({ id }) => shown.includes(id)),
    );
    return {
      near: given.bodies
        .filter((each) => isBodyWithin(given, each, distance, point))
        .map(({ id }) => id),
      nextId: nextIdOf(seen),
      geometries: seen.geometries.map(({ number }) => number),
      joints: seen.joints.map(({ id }) => id),
      jointCache: seen.jointCache.map(({ key }) => key.joint),
      characters: seen.characters,
    };
  }),
};
