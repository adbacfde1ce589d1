/** The JSON of states, frames and effects. */

import type { Effect, TickEffect } from "../../rollback/effect.js";
import { EMPTY_FRAME, type Command, type Frame } from "../../rollback/frame.js";
import { makeInput, type SeatInput, type TickInput } from "../../rollback/input.js";
import type { Notice } from "../../rollback/pending-effects.js";
import { decodeState, encodeState } from "../../world/encoding.js";
import type { Input, State } from "../../world/state.js";
import { bytes, integer, list, oneOf, record, tagged, via, type Form } from "../json.js";
import { body, load, settings, vector } from "./physics.js";
import { characterSettings, colliders, explosion, joint } from "./shapes.js";

/** It refuses all that is newer than a solver revision. [shapes.revision] */
export function stateIn(revision: number): Form<State> {
  return via(bytes, (encoded) => decodeState(encoded, revision), encodeState);
}

export const state = stateIn(1);

/** Zeros at the end of the axes are left out. */
export const input: Form<Input> = via(
  record({ buttons: integer, axes: list(integer) }),
  ({ buttons, axes }) => makeInput(buttons, axes),
  ({ buttons, axes }) => ({ buttons, axes: axes.slice(0, axes.findLastIndex(Boolean) + 1) }),
);

export const seatInput = record<SeatInput>({ seat: integer, input });
export const tickInput = record<TickInput>({ tick: integer, input });

export const command = tagged<Command>({
  spawn: record({ body }),
  despawn: record({ id: integer }),
  set_body: record({ body }),
  teleport: record({ id: integer, position: vector, angle: integer }),
  set_velocity: record({ id: integer, velocity: vector, spin: integer }),
  impulse: record({ id: integer, load }),
  force: record({ id: integer, load }),
  configure: record({ settings }),
  spawn_blueprint: record({
    blueprint: integer,
    owner: integer,
    position: vector,
    angle: integer,
    velocity: vector,
  }),
  set_variable: record({ variable: integer, holder: integer, value: integer }),
  game: record({ command: integer, args: list(integer) }),
  spawn_compound: record({ body, colliders }),
  set_colliders: record({ id: integer, colliders }),
  drop_through: record({ id: integer }),
  add_joint: record({ joint }),
  set_joint: record({ joint }),
  set_motor_speed: record({ id: integer, speed: integer }),
  remove_joint: record({ id: integer }),
  explode: record({ explosion }),
  set_character: record({ id: integer, settings: characterSettings }),
  remove_character: record({ id: integer }),
});

export const frame = record<Frame>(
  { leaves: list(integer), joins: list(integer), inputs: list(seatInput), commands: list(command) },
  EMPTY_FRAME,
);

export const effect = record<Effect>({
  kind: integer,
  key: integer,
  position: vector,
  strength: integer,
});

export const tickEffect = record<TickEffect>({ tick: integer, effect });

export const notice = record<Notice>({
  status: oneOf(["played", "confirmed", "cancelled"]),
  serial: integer,
  tick: integer,
  effect,
});
