/** The small game that the vectors of rollback, wire and net play. [rollback.drill] */

import { itemAt } from "../lists.js";
import { add, vector, ZERO } from "../math/vector.js";
import { makeBody, type Body } from "../physics/body.js";
import { centralLoad } from "../physics/load.js";
import { DEFAULT_SETTINGS } from "../physics/settings.js";
import { box, circle } from "../physics/shape.js";
import { findBody, type PhysicsEvent } from "../physics/world.js";
import type { Game } from "../rollback/game.js";
import { justPressed, justReleased, pressed } from "../rollback/input.js";
import type { Match } from "../rollback/match.js";
import { numbered, type Schema } from "../rollback/schema.js";
import type { Player } from "../world/state.js";

const schema = {
  name: "drill",
  version: 1,
  maxPlayers: 4,
  settings: { ...DEFAULT_SETTINGS, size: vector(400_000, 300_000), wallRestitution: 500 },
  blueprints: [
    {
      name: "post",
      when: "at_start",
      body: makeBody(circle(20_000), { type: "static", position: vector(200_000, 60_000) }),
    },
    {
      name: "pawn",
      when: "per_player",
      body: makeBody(circle(15_000), { friction: 300, drag: 2000 }),
    },
    {
      name: "flag",
      when: "per_player",
      body: makeBody(box(10_000, 10_000), {
        type: "static",
        sensor: true,
        position: vector(200_000, 280_000),
      }),
    },
    {
      name: "shot",
      when: "by_command",
      body: makeBody(circle(3000), { mass: 100, restitution: 800 }),
    },
  ],
  buttons: ["fire", "brake"],
  axes: [
    { name: "x", steps: 100 },
    { name: "y", steps: 3 },
  ],
  variables: [
    { name: "shots", scope: "world", initial: 0 },
    { name: "bank", scope: "world", initial: 100 },
    { name: "cooldown", scope: "player", initial: 0 },
    { name: "hits", scope: "player", initial: 0 },
    { name: "life", scope: "body", initial: 40 },
  ],
  effects: ["fire", "hit"],
  commands: [{ name: "reward", arguments: 2 }],
} as const satisfies Schema;

const Blueprint = numbered(schema.blueprints, 1);
const Button = numbered(schema.buttons);
const Axis = numbered(schema.axes);
const Variable = numbered(schema.variables);
const Effect = numbered(schema.effects);

export const DRILL = {
  schema,
  rules: {
    start(match) {
      match.add(Variable.bank, match.draw(0, 9));
    },

    joined(match, seat) {
      const id = match.bodyOf(seat)?.id ?? 0;
      match.give({ kind: "teleport", id, position: vector(80_000 * seat, 150_000), angle: 0 });
    },

    leaving(match, seat) {
      match.add(Variable.bank, match.get(Variable.hits, seat));
      match.add(Variable.bank, match.get(Variable.life, match.bodyOf(seat)?.id ?? 0));
    },

    beforePhysics(match) {
      for (const player of match.state.players) {
        const pawn = match.bodyOf(player.seat);
        if (pawn !== undefined) control(match, player, pawn);
      }
    },

    afterPhysics(match, events) {
      for (const event of events) {
        if (event.kind === "contact_begin") scoreHit(match, event);
      }
      for (const { id } of match.moversOf(Blueprint.shot)) {
        match.add(Variable.life, -1, id);
        if (match.get(Variable.life, id) <= 0) match.give({ kind: "despawn", id });
      }
    },

    /** The only one is `reward(seat, amount)`. */
    command(match, _command, args) {
      match.add(Variable.hits, itemAt(args, 1), itemAt(args, 0));
    },
  },
} satisfies Game;

function control(match: Match, player: Player, pawn: Body): void {
  const { seat, input } = player;
  if (match.get(Variable.cooldown, seat) > 0) match.add(Variable.cooldown, -1, seat);
  if (justReleased(player, Button.brake)) {
    match.give({ kind: "set_velocity", id: pawn.id, velocity: ZERO, spin: 0 });
  }
  if (!pressed(player, Button.brake)) {
    const push = vector(4000 * itemAt(input.axes, Axis.x), 130_000 * itemAt(input.axes, Axis.y));
    match.give({ kind: "force", id: pawn.id, load: centralLoad(push) });
  }
  if (justPressed(player, Button.fire) && match.get(Variable.cooldown, seat) <= 0) {
    fire(match, seat, pawn);
  }
}

function fire(match: Match, seat: number, pawn: Body): void {
  const position = add(pawn.position, vector(20_000, 0));
  match.set(Variable.cooldown, 10, seat);
  match.add(Variable.shots, 1);
  match.give({
    kind: "spawn_blueprint",
    blueprint: Blueprint.shot,
    owner: seat,
    position,
    angle: match.draw(0, 2 ** 31 - 1),
    velocity: vector(300_000, match.draw(-20_000, 20_000)),
  });
  match.emit(Effect.fire, { key: seat, position });
}

function scoreHit(match: Match, { pair, point, speed }: PhysicsEvent): void {
  const bodies = [findBody(match.state, pair.a), findBody(match.state, pair.b)];
  const shot = bodies.find((body) => body?.blueprint === Blueprint.shot);
  const pawn = bodies.find((body) => body?.blueprint === Blueprint.pawn);
  if (shot === undefined || pawn === undefined) return;
  match.add(Variable.hits, 1, shot.owner);
  match.emit(Effect.hit, { key: pawn.id, position: point, strength: speed });
  match.give({ kind: "despawn", id: shot.id });
}
