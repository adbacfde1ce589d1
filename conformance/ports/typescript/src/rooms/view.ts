/** The state that a viewer sees. [rooms.view] */

import { ZERO } from "../math/vector.js";
import type { Body } from "../physics/body.js";
import { NO_SURFACE, type Character, type Surface } from "../physics/character/character.js";
import { findJoint } from "../physics/joints/joint.js";
import { FIRST_BODY_ID } from "../physics/walls.js";
import { findBody, type Pair, type World } from "../physics/world.js";
import { NEUTRAL_INPUT } from "../rollback/input.js";
import { findPlayer, type Player, type State, type Value } from "../world/state.js";
import { audienceOf, hidesBodies, type Declarations } from "./declarations.js";
import type { RoomGame } from "./game.js";
import { owns, showsBody, type Viewer } from "./interest.js";
import { readOpenBodies } from "./inventory/slots.js";

/** `shownBefore` has the ids of the bodies in the viewer's last view. */
export function viewOf(
  game: RoomGame,
  state: State,
  viewer: Viewer,
  shownBefore: ReadonlySet<number>,
): State {
  const bodies = state.bodies.filter((body) =>
    showsBody(game, state, viewer, body, shownBefore.has(body.id)),
  );
  const shown = new Set(bodies.map(({ id }) => id));
  const world = worldWith(state, bodies);
  const hides = hidesBodies(game.room);
  return {
    ...state,
    ...world,
    geometries: hides ? world.geometries : state.geometries,
    nextId: hides ? nextIdOf(world) : state.nextId,
    players: state.players.map((player) =>
      shown.has(player.body) ? player : withoutBody(player, viewer),
    ),
    values: state.values
      .filter(({ scope, holder }) => scope !== "body" || shown.has(holder))
      .filter((value) => showsValue(game.room, state, viewer, value)),
  };
}

/** A world with only some of its bodies. [shapes.view] [joints.view] [character.view] */
export function worldWith(world: World, bodies: Body[]): World {
  const shown = new Set(bodies.map(({ id }) => id));
  const shows = (id: number): boolean => id < FIRST_BODY_ID || shown.has(id);
  const showsBoth = ({ a, b }: Pick<Pair, "a" | "b">): boolean => shows(a) && shows(b);
  const numbers = new Set(
    bodies.map(({ shape }) => (shape.kind === "compound" ? shape.number : 0)),
  );
  const joints = world.joints.filter(showsBoth);
  return {
    settings: world.settings,
    phase: world.phase,
    bodies,
    contacts: world.contacts.filter(({ pair }) => showsBoth(pair)),
    overlaps: world.overlaps.filter(showsBoth),
    geometries: world.geometries.filter(({ number }) => numbers.has(number)),
    joints,
    jointCache: world.jointCache.filter(({ key }) => findJoint(joints, key.joint) !== undefined),
    characters: world.characters
      .filter(({ body }) => shows(body))
      .map((record) => withoutHidden(record, shows)),
  };
}

/** It tells nothing of what is hidden. [rooms.view] [joints.view] */
export function nextIdOf({ bodies, joints }: World): number {
  return Math.max(bodies.at(-1)?.id ?? 0, joints.at(-1)?.id ?? 0, FIRST_BODY_ID - 1) + 1;
}

/** [character.view] */
function withoutHidden(record: Character, shows: (id: number) => boolean): Character {
  const seen = (surface: Surface): Surface => (shows(surface.body) ? surface : NO_SURFACE);
  return {
    ...record,
    floor: seen(record.floor),
    wall: seen(record.wall),
    ceiling: seen(record.ceiling),
    floorVelocity: shows(record.floor.body) ? record.floorVelocity : ZERO,
  };
}

function withoutBody(player: Player, viewer: Viewer): Player {
  if (player.seat === viewer.seat) return { ...player, body: 0 };
  return { seat: player.seat, body: 0, input: NEUTRAL_INPUT, before: 0 };
}

function showsValue(
  room: Declarations,
  state: State,
  viewer: Viewer,
  { scope, holder, variable }: Value,
): boolean {
  switch (audienceOf(room, "variable", variable)) {
    case "server":
      return false;
    case "owner":
      return owns(viewer, scope === "body" ? (findBody(state, holder)?.owner ?? 0) : holder);
    case "opener":
      return (
        holder === findPlayer(state, viewer.seat)?.body ||
        readOpenBodies(room, state, viewer.seat).includes(holder)
      );
    default:
      return true;
  }
}
