/** Soccer's server logic. */

import { itemAt } from "../../lists.js";
import { clamp, UINT32_MAX } from "../../math/integer.js";
import { vector, ZERO, type Vector } from "../../math/vector.js";
import { overlapQuery } from "../../physics/queries.js";
import { circle } from "../../physics/shape.js";
import { justPressed } from "../../rollback/input.js";
import type { Match } from "../../rollback/match.js";
import type { Authority } from "../authority.js";
import { homeSide, isTeam, seatsOf } from "./calls.js";
import {
  BALL,
  Blueprint,
  Button,
  Call,
  LEFT_GOAL,
  Phase,
  RIGHT_GOAL,
  Team,
  Variable,
} from "./schema.js";

const BOX_LIFE_TICKS = 480;
const BOX_WAIT_TICKS = 900;
/** It holds a box at any angle. */
const BOX_CLEARANCE = circle(29_000);

/** [games.soccer-referee] */
export function referee(authority: Authority): void {
  const { match } = authority;
  const phase = (): number => match.get(Variable.phase);
  assignNewcomers(authority);
  if (phase() === Phase.play) watchGoals(authority);
  if (phase() !== Phase.ended && match.get(Variable.clock) <= 0) call(authority, Call.finish);
  const isPaused = phase() === Phase.celebration || phase() === Phase.ended;
  if (isPaused && match.get(Variable.timer) <= 0) {
    balanceTeams(authority);
    call(authority, Call.kickoff, authority.secret(-60_000, 60_000));
  }
  if (phase() === Phase.play) serveBoxes(authority);
}

/** [games.soccer-referee] */
function call(authority: Authority, command: number, ...args: number[]): void {
  authority.give({ kind: "game", command, args });
}

/** How many more players the left team has. [games.soccer-referee] */
function imbalance(match: Match): number {
  return seatsOf(match, Team.left).length - seatsOf(match, Team.right).length;
}

/** [games.soccer-referee] */
function smallerTeam(match: Match): number {
  return imbalance(match) > 0 ? Team.right : Team.left;
}

/** [games.soccer-referee] */
function assignNewcomers(authority: Authority): void {
  const { match } = authority;
  for (const { seat } of match.state.players) {
    if (!isTeam(match.get(Variable.team, seat)))
      call(authority, Call.assign, seat, smallerTeam(match));
  }
}

/** [games.soccer-referee] */
function balanceTeams(authority: Authority): void {
  const { match } = authority;
  while (Math.abs(imbalance(match)) >= 2) {
    const larger = seatsOf(match, imbalance(match) > 0 ? Team.left : Team.right);
    call(authority, Call.assign, itemAt(larger, larger.length - 1), smallerTeam(match));
  }
}

/** [games.soccer-referee] */
function watchGoals(authority: Authority): void {
  const goal = authority.match.events.find(
    ({ kind, pair: { a, b } }) =>
      kind === "sensor_begin" && b === BALL && (a === LEFT_GOAL || a === RIGHT_GOAL),
  );
  if (goal !== undefined)
    call(authority, Call.goal, goal.pair.a === LEFT_GOAL ? Team.right : Team.left);
}

/** [games.soccer-boxes] */
function serveBoxes(authority: Authority): void {
  const { match } = authority;
  for (const player of match.state.players) {
    const { seat } = player;
    const body = match.bodyOf(seat);
    if (body === undefined || !justPressed(player, Button.box)) continue;
    if (match.get(Variable.box_wait, seat) > 0) continue;
    const spot = spotBehind(body.position, match.get(Variable.team, seat));
    if (isClear(match, spot)) dropBox(authority, seat, spot);
  }
}

/** [games.soccer-boxes] */
function spotBehind({ x, y }: Vector, team: number): Vector {
  return vector(clamp(x + 60_000 * homeSide(team), 120_000, 1_160_000), clamp(y, 60_000, 660_000));
}

/** [games.soccer-boxes] */
function isClear({ state }: Match, position: Vector): boolean {
  const pose = { shape: BOX_CLEARANCE, position, angle: 0 };
  return overlapQuery(state, pose, { mask: UINT32_MAX, sensors: false }).length === 0;
}

/** [games.soccer-boxes] */
function dropBox(authority: Authority, seat: number, position: Vector): void {
  const id = authority.match.state.nextId;
  const spawned = authority.give({
    kind: "spawn_blueprint",
    blueprint: Blueprint.box,
    owner: seat,
    position,
    angle: authority.secret(0, 2 ** 30 - 1),
    velocity: ZERO,
  });
  if (!spawned) return;
  authority.give({
    kind: "set_variable",
    variable: Variable.life,
    holder: id,
    value: BOX_LIFE_TICKS,
  });
  authority.give({
    kind: "set_variable",
    variable: Variable.box_wait,
    holder: seat,
    value: BOX_WAIT_TICKS,
  });
}
