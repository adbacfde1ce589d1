/** The rules that run in every tick, and that clients predict. */

import { along, length, normalise, subtract, vector, type Vector } from "../../math/vector.js";
import type { Body } from "../../physics/body.js";
import { centralLoad } from "../../physics/load.js";
import { findBody, type PhysicsEvent } from "../../physics/world.js";
import { justPressed, pressed } from "../../rollback/input.js";
import type { Match } from "../../rollback/match.js";
import type { Player } from "../../world/state.js";
import { BALL, Blueprint, Button, Effect, Phase, Variable } from "./schema.js";

const RUN_FORCE = 2_000_000;
/** On each axis, so that running aslant is no faster. */
const DIAGONAL_RUN_FORCE = 1_414_000;
const KICK_WAIT_TICKS = 20;
const KICK_REACH = 56_000;
const KICK_IMPULSE = 300_000;
const AUDIBLE_BOUNCE_SPEED = 100_000;

/** [games.soccer-play] */
export function movePlayers(match: Match): void {
  for (const player of match.state.players) {
    const { seat } = player;
    countDown(match, Variable.kick_wait, seat);
    countDown(match, Variable.box_wait, seat);
    const body = match.bodyOf(seat);
    if (match.get(Variable.phase) === Phase.kickoff || body === undefined) continue;

    match.give({ kind: "force", id: body.id, load: centralLoad(runningForce(player)) });
    if (justPressed(player, Button.kick) && match.get(Variable.kick_wait, seat) <= 0) {
      kick(match, seat, body);
    }
  }
}

/** [games.soccer-time] */
export function passTime(match: Match, events: readonly PhysicsEvent[]): void {
  for (const event of events) soundBounce(match, event);
  for (const { id } of match.moversOf(Blueprint.box)) {
    if (match.get(Variable.life, id) === 1) match.give({ kind: "despawn", id });
    else countDown(match, Variable.life, id);
  }
  const phase = match.get(Variable.phase);
  countDown(match, Variable.timer);
  if (phase !== Phase.ended) countDown(match, Variable.clock);
  if (phase === Phase.kickoff && match.get(Variable.timer) <= 0) {
    match.set(Variable.phase, Phase.play);
    match.emit(Effect.whistle);
  }
}

function countDown(match: Match, variable: number, holder = 0): void {
  if (match.get(variable, holder) > 0) match.add(variable, -1, holder);
}

/** [games.soccer-play] */
function runningForce(player: Player): Vector {
  const sign = (plus: number, minus: number): number =>
    Number(pressed(player, plus)) - Number(pressed(player, minus));
  const dx = sign(Button.right, Button.left);
  const dy = sign(Button.down, Button.up);
  const force = dx !== 0 && dy !== 0 ? DIAGONAL_RUN_FORCE : RUN_FORCE;
  return vector(dx * force, dy * force);
}

/** [games.soccer-play] */
function kick(match: Match, seat: number, kicker: Body): void {
  match.set(Variable.kick_wait, KICK_WAIT_TICKS, seat);
  const ball = findBody(match.state, BALL);
  if (ball === undefined) return;
  const offset = subtract(ball.position, kicker.position);
  if (length(offset) > KICK_REACH) return;
  const load = centralLoad(along(normalise(offset), KICK_IMPULSE));
  match.give({ kind: "impulse", id: BALL, load });
  match.emit(Effect.kick, { key: seat, position: ball.position });
}

/** [games.soccer-time] */
function soundBounce(match: Match, { kind, pair: { a, b }, point, speed }: PhysicsEvent): void {
  if (kind !== "contact_begin" || speed < AUDIBLE_BOUNCE_SPEED) return;
  if (a !== BALL && b !== BALL) return;
  match.emit(Effect.bounce, { key: a === BALL ? b : a, position: point, strength: speed });
}
