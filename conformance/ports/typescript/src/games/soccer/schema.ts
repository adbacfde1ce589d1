/** What soccer declares. [games.soccer-schema] */

import { vector } from "../../math/vector.js";
import { makeBody, type Body } from "../../physics/body.js";
import { DEFAULT_SETTINGS } from "../../physics/settings.js";
import { box, circle } from "../../physics/shape.js";
import { numbered, type Schema } from "../../rollback/schema.js";

export const CENTRE = vector(640_000, 360_000);

/** The ids that the first three blueprints get. */
export const BALL = 5;
export const LEFT_GOAL = 6;
export const RIGHT_GOAL = 7;

/** Each is named after the goal that it defends. */
export const Team = { left: 1, right: 2 };
export const Phase = { kickoff: 0, play: 1, celebration: 2, ended: 3 };

export const KICKOFF_TICKS = 120;
export const MATCH_TICKS = 18_000;

/** Only the ball is on this layer, and the goals sense no other. */
const BALL_LAYER = 2;

function goalAt(x: number): Body {
  const position = vector(x, CENTRE.y);
  return makeBody(box(15_000, 110_000), {
    type: "static",
    sensor: true,
    position,
    mask: BALL_LAYER,
  });
}

const ball = makeBody(circle(15_000), {
  position: CENTRE,
  mass: 500,
  restitution: 700,
  friction: 200,
  drag: 700,
  angularDrag: 1000,
  maxSpeed: 1_200_000,
  layer: 1 | BALL_LAYER,
});

const player = makeBody(circle(25_000), {
  position: vector(CENTRE.x, 60_000),
  mass: 2000,
  friction: 200,
  drag: 3000,
  lockRotation: true,
});

const bank = makeBody(box(30_000, 125_000), { type: "static" });
const corner = makeBody(box(60_000, 60_000), { type: "static" });
const crate = makeBody(box(20_000, 20_000), {
  mass: 3000,
  friction: 500,
  drag: 4000,
  angularDrag: 4000,
});

export const schema = {
  name: "soccer",
  version: 1,
  maxPlayers: 64,
  settings: { ...DEFAULT_SETTINGS, size: vector(1_280_000, 720_000) },
  blueprints: [
    { name: "ball", when: "at_start", body: ball },
    { name: "left_goal", when: "at_start", body: goalAt(15_000) },
    { name: "right_goal", when: "at_start", body: goalAt(1_265_000) },
    { name: "bank", when: "by_command", body: bank },
    { name: "corner", when: "by_command", body: corner },
    { name: "player", when: "per_player", body: player },
    { name: "box", when: "by_command", body: crate },
  ],
  buttons: ["left", "right", "up", "down", "kick", "box"],
  axes: [],
  variables: [
    { name: "phase", scope: "world", initial: Phase.kickoff },
    { name: "timer", scope: "world", initial: KICKOFF_TICKS },
    { name: "clock", scope: "world", initial: MATCH_TICKS },
    { name: "left_score", scope: "world", initial: 0 },
    { name: "right_score", scope: "world", initial: 0 },
    { name: "team", scope: "player", initial: 0 },
    { name: "kick_wait", scope: "player", initial: 0 },
    { name: "box_wait", scope: "player", initial: 0 },
    { name: "life", scope: "body", initial: 0 },
  ],
  effects: ["kick", "bounce", "goal", "whistle"],
  commands: [
    { name: "assign", arguments: 2 },
    { name: "goal", arguments: 1 },
    { name: "kickoff", arguments: 1 },
    { name: "finish", arguments: 0 },
  ],
} as const satisfies Schema;

export const Blueprint = numbered(schema.blueprints, 1);
export const Button = numbered(schema.buttons);
export const Variable = numbered(schema.variables);
export const Effect = numbered(schema.effects);
export const Call = numbered(schema.commands);
