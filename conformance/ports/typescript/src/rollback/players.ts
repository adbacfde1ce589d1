/** What a frame does to the players. [rollback.seats] [rollback.input] */

import { removeSorted } from "../lists.js";
import { inRange } from "../math/integer.js";
import { findPlayer, forgetValues } from "../world/state.js";
import { putPlayer, spawnDeclared } from "./commands.js";
import { cleanInput, NEUTRAL_INPUT, type SeatInput } from "./input.js";
import type { Match } from "./match.js";
import { initialise } from "./variables.js";

export function join(match: Match, seat: number): void {
  const { state, game } = match;
  if (!inRange(seat, 1, game.schema.maxPlayers) || findPlayer(state, seat) !== undefined) return;
  putPlayer(state, { seat, body: 0, input: NEUTRAL_INPUT, before: 0 });
  initialise(match, "player", seat);
  spawnDeclared(match, "per_player", seat);
  game.rules.joined?.(match, seat);
}

export function leave(match: Match, seat: number): void {
  const { state, game } = match;
  if (findPlayer(state, seat) === undefined) return;
  game.rules.leaving?.(match, seat);
  for (const { id } of state.bodies.filter(({ owner }) => owner === seat)) {
    match.give({ kind: "despawn", id });
  }
  removeSorted(state.players, (player) => player.seat - seat);
  forgetValues(state, "player", seat);
}

export function giveInputs({ state, layout }: Match, inputs: readonly SeatInput[]): void {
  state.players = state.players.map((player) => ({ ...player, before: player.input.buttons }));
  for (const { seat, input } of inputs) {
    const player = findPlayer(state, seat);
    if (player !== undefined) putPlayer(state, { ...player, input: cleanInput(layout, input) });
  }
}
