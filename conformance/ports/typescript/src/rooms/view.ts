/** The state that a viewer sees. [rooms.view] */

import { FIRST_BODY_ID } from "../physics/walls.js";
import { findBody, type Pair } from "../physics/world.js";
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
  const showsPair = ({ a, b }: Pair): boolean =>
    [a, b].every((id) => id < FIRST_BODY_ID || shown.has(id));
  const afterShown = (bodies.at(-1)?.id ?? FIRST_BODY_ID - 1) + 1;
  return {
    ...state,
    bodies,
    contacts: state.contacts.filter(({ pair }) => showsPair(pair)),
    overlaps: state.overlaps.filter(showsPair),
    nextId: hidesBodies(game.room) ? afterShown : state.nextId,
    players: state.players.map((player) =>
      shown.has(player.body) ? player : withoutBody(player, viewer),
    ),
    values: state.values
      .filter(({ scope, holder }) => scope !== "body" || shown.has(holder))
      .filter((value) => showsValue(game.room, state, viewer, value)),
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
