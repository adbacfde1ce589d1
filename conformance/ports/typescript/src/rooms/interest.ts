/** Who sees a body or an effect. [rooms.near] */

import {
  isNoLongerThan,
  largest,
  rotation,
  vector,
  X_AXIS,
  Y_AXIS,
  type Vector,
} from "../math/vector.js";
import type { Body } from "../physics/body.js";
import { around, type Bounds } from "../physics/geometry/bounds.js";
import { extent } from "../physics/geometry/figure.js";
import { bodyBounds } from "../physics/piece.js";
import { findBody, type World } from "../physics/world.js";
import type { Effect } from "../rollback/effect.js";
import { findPlayer, type State } from "../world/state.js";
import { audienceOf, type Audience } from "./declarations.js";
import type { RoomGame } from "./game.js";

/** Either seat may be 0. */
export interface Viewer {
  readonly seat: number;
  readonly watching: number;
}

/** A player's body, if both exist. */
export function bodyOfSeat(state: State, seat: number): Body | undefined {
  return findBody(state, findPlayer(state, seat)?.body ?? 0);
}

/** [shapes.view] */
export function isBodyWithin(world: World, body: Body, distance: number, point: Vector): boolean {
  const { shape, position, angle } = body;
  if (shape.kind === "compound")
    return isWithin(bodyBounds(body, world.geometries), distance, point);
  const facing = rotation(angle);
  const bounds = around(position, extent(shape, facing, X_AXIS), extent(shape, facing, Y_AXIS));
  return isWithin(bounds, distance, point);
}

/** `wasShown` says whether the viewer's last view had the body. */
export function showsBody(
  game: RoomGame,
  state: State,
  viewer: Viewer,
  body: Body,
  wasShown: boolean,
): boolean {
  const { radius, margin } = game.room;
  const from = viewpoint(state, viewer);
  const distance = wasShown ? radius + margin : radius;
  const isNear = radius === 0 || (from !== undefined && isBodyWithin(state, body, distance, from));
  const audience = audienceOf(game.room, "blueprint", body.blueprint);
  const askGame = (): boolean => game.showsBody?.(state, viewer, body, isNear) ?? isNear;
  return isShown(audience, owns(viewer, body.owner), isNear, askGame);
}

export function showsEffect(game: RoomGame, state: State, viewer: Viewer, effect: Effect): boolean {
  const { radius } = game.room;
  const from = viewpoint(state, viewer);
  const isNear =
    radius === 0 || (from !== undefined && isWithin(around(effect.position, 0, 0), radius, from));
  const audience = audienceOf(game.room, "effect", effect.kind);
  const askGame = (): boolean => game.showsEffect?.(state, viewer, effect, isNear) ?? isNear;
  return isShown(audience, audience === "owner" && owns(viewer, effect.key), isNear, askGame);
}

export function owns({ seat }: Viewer, owner: number): boolean {
  return owner === seat && owner !== 0;
}

function isShown(
  audience: Audience,
  isOwn: boolean,
  isNear: boolean,
  askGame: () => boolean,
): boolean {
  if (audience === "server") return false;
  if (isOwn || audience === "everyone") return true;
  if (audience === "custom") return askGame();
  return audience === "nearby" && isNear;
}

function viewpoint(state: State, { seat, watching }: Viewer): Vector | undefined {
  return bodyOfSeat(state, watching === 0 ? seat : watching)?.position;
}

function isWithin({ low, high }: Bounds, distance: number, point: Vector): boolean {
  const outside = vector(
    Math.max(low.x - point.x, point.x - high.x, 0),
    Math.max(low.y - point.y, point.y - high.y, 0),
  );
  return largest(outside) <= distance && isNoLongerThan(outside, distance);
}
