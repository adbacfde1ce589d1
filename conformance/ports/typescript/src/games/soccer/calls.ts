/** What the referee's commands do. [games.soccer-commands] */

import { itemAt } from "../../lists.js";
import { clampAbs, divFloor } from "../../math/integer.js";
import { add, vector, ZERO, type Vector } from "../../math/vector.js";
import type { Match } from "../../rollback/match.js";
import {
  BALL,
  Blueprint,
  Call,
  CENTRE,
  Effect,
  KICKOFF_TICKS,
  MATCH_TICKS,
  Phase,
  Team,
  Variable,
} from "./schema.js";

const CELEBRATION_TICKS = 180;
const ENDED_TICKS = 600;
/** A team lines up in columns of four, at these heights from the centre. */
const LANES = [-60_000, 60_000, -180_000, 180_000];

export function obeyCall(match: Match, call: number, args: readonly number[]): void {
  if (call === Call.assign) assign(match, itemAt(args, 0), itemAt(args, 1));
  if (call === Call.goal) goal(match, itemAt(args, 0));
  if (call === Call.kickoff) kickoff(match, itemAt(args, 0));
  if (call === Call.finish) finish(match);
}

export function isTeam(team: number): boolean {
  return team === Team.left || team === Team.right;
}

/** In order. */
export function seatsOf(match: Match, team: number): number[] {
  const seats = match.state.players.map(({ seat }) => seat);
  return seats.filter((seat) => match.get(Variable.team, seat) === team);
}

/** The sign of x on a team's own half. */
export function homeSide(team: number): number {
  return team === Team.left ? -1 : 1;
}

function assign(match: Match, seat: number, team: number): void {
  match.set(Variable.team, team, seat);
  lineUp(match, seat);
}

function goal(match: Match, team: number): void {
  const isLeft = team === Team.left;
  match.add(isLeft ? Variable.left_score : Variable.right_score, 1);
  enterPhase(match, Phase.celebration, CELEBRATION_TICKS);
  match.emit(Effect.goal, { key: isLeft ? Team.left : Team.right });
}

function kickoff(match: Match, offset: number): void {
  if (match.get(Variable.phase) === Phase.ended) {
    match.set(Variable.left_score, 0);
    match.set(Variable.right_score, 0);
    match.set(Variable.clock, MATCH_TICKS);
  }
  enterPhase(match, Phase.kickoff, KICKOFF_TICKS);
  for (const { id } of match.moversOf(Blueprint.box)) match.give({ kind: "despawn", id });
  place(match, BALL, add(CENTRE, vector(0, clampAbs(offset, 300_000))));
  for (const { seat } of match.state.players) lineUp(match, seat);
}

function finish(match: Match): void {
  enterPhase(match, Phase.ended, ENDED_TICKS);
  match.emit(Effect.whistle, { key: 1 });
}

function enterPhase(match: Match, phase: number, ticks: number): void {
  match.set(Variable.phase, phase);
  match.set(Variable.timer, ticks);
}

function lineUp(match: Match, seat: number): void {
  const team = match.get(Variable.team, seat);
  const body = match.bodyOf(seat);
  if (!isTeam(team) || body === undefined) return;
  const rank = Math.min(seatsOf(match, team).indexOf(seat), 31);
  const depth = 140_000 + 55_000 * divFloor(rank, LANES.length);
  const spot = vector(homeSide(team) * depth, itemAt(LANES, rank % LANES.length));
  place(match, body.id, add(CENTRE, spot));
}

function place(match: Match, id: number, position: Vector): void {
  match.give({ kind: "teleport", id, position, angle: 0 });
  match.give({ kind: "set_velocity", id, velocity: ZERO, spin: 0 });
}
