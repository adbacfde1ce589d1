/** The transactions that players ask for. [rooms.requests] */

import type { Authority } from "../../games/authority.js";
import { findBody } from "../../physics/world.js";
import { findPlayer, type State } from "../../world/state.js";
import type { RoomGame } from "../game.js";
import { bodyOfSeat, isBodyWithin, showsBody } from "../interest.js";
import { readOpenBodies, readSlotCount, writeOpenBodies } from "./slots.js";
import type { Outcome, Result, Step } from "./step.js";
import { transact } from "./transaction.js";

/** The checks are in an order in which no outcome reveals what the player cannot see. */
export function executeRequest(
  game: RoomGame,
  authority: Authority,
  seat: number,
  steps: readonly Step[],
): Result {
  const { state } = authority.match;
  const player = findPlayer(state, seat);
  if (player === undefined) return { outcome: "no_access", step: 0 };
  const reaches = (body: number): boolean => isInReach(game, state, seat, body);
  const tooFar = steps.findIndex(({ action, body }) => action === "open" && !reaches(body));
  if (tooFar >= 0) return { outcome: "out_of_reach", step: tooFar };
  if (!(game.roomLogic?.allows?.(state, seat, steps) ?? allowsByDefault(state, seat, steps))) {
    return { outcome: "forbidden", step: 0 };
  }

  const opened = readOpenBodies(game.room, state, seat);
  const result = transact(game.room, authority, steps, {
    mayUse: (body) => body === player.body || (opened.includes(body) && reaches(body)),
    open: (body) => open(opened, body),
    close: (body) => close(opened, body),
  });
  if (result.outcome === "done") writeOpenBodies(game.room, authority, seat, opened);
  return result;
}

/** A player may not make items, destroy them, or open another player's body. */
export function allowsByDefault(state: State, seat: number, steps: readonly Step[]): boolean {
  return steps.every(({ action, body }) => {
    if (action === "open") return [0, seat].includes(findBody(state, body)?.owner ?? 0);
    return action !== "add" && action !== "remove";
  });
}

/** For the end of each tick. */
export function closeOutOfReach(game: RoomGame, authority: Authority): void {
  const { state } = authority.match;
  for (const { seat } of state.players) {
    const opened = readOpenBodies(game.room, state, seat);
    const kept = opened.map((body) => (isInReach(game, state, seat, body) ? body : 0));
    writeOpenBodies(game.room, authority, seat, kept);
  }
}

function isInReach(game: RoomGame, state: State, seat: number, id: number): boolean {
  const own = bodyOfSeat(state, seat);
  const body = findBody(state, id);
  return (
    own !== undefined &&
    body !== undefined &&
    isBodyWithin(state, body, game.room.reach, own.position) &&
    readSlotCount(game.room, state, id) > 0 &&
    showsBody(game, state, { seat, watching: 0 }, body, false)
  );
}

function open(opened: number[], body: number): Outcome {
  if (opened.includes(body)) return "done";
  if (!opened.includes(0)) return "no_room";
  opened[opened.indexOf(0)] = body;
  return "done";
}

function close(opened: number[], body: number): Outcome {
  for (const [index, id] of opened.entries()) {
    if (id === body) opened[index] = 0;
  }
  return "done";
}
