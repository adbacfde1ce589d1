/** The JSON of states, frames and effects. */

import type { Effect, TickEffect } from "../../rollback/effect.js";
import { EMPTY_FRAME, type Command, type Frame } from "../../rollback/frame.js";
import { makeInput, type SeatInput, type TickInput } from "../../rollback/input.js";
import type { Notice } from "../../rollback/pending-effects.js";
import { decodeState, encodeState } from "../../world/encoding.js";
import type { Input, State } from "../../world/state.js";
import { bytes, integer, list, oneOf, record, tagged, via, type Form } from "../json.js";
import { body, load, settings, vector } from "./physics.js";

export const state: Form<State> = via(bytes, decodeState, encodeState);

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
