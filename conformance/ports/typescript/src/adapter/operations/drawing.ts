/** The rooms layer's operations on what a client sees: views, pictures and lag compensation. */

import { blend } from "../../rooms/drawing/blend.js";
import { Corrections, type Offset } from "../../rooms/drawing/corrections.js";
import { Playhead } from "../../rooms/drawing/playhead.js";
import { showsEffect, type Viewer } from "../../rooms/interest.js";
import { rewind } from "../../rooms/rewind.js";
import { viewOf } from "../../rooms/view.js";
import { roomGame } from "../catalogue.js";
import { vector } from "../forms/physics.js";
import { effect, state } from "../forms/rollback.js";
import { moment, movers, rewound } from "../forms/rooms.js";
import { boolean, integer, list, nothing, nullable, record, string } from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";

const viewer = record<Viewer>({ seat: integer, watching: integer });
const advances = list(record({ time: integer, tick: nullable(integer) }, { tick: null }));
const readings = list(record({ delay: integer, place: integer }));
const offsets = list(record<Offset>({ id: integer, position: vector, turn: integer }));

export const VIEW_OPERATIONS: Operations = {
  "rooms.view": operation(
    [roomGame, state, viewer, list(integer)],
    state,
    (game, whole, who, shown) => viewOf(game, whole, who, new Set(shown)),
  ),
  "rooms.audible": operation(
    [roomGame, state, viewer, list(effect)],
    list(boolean),
    (game, whole, who, effects) => effects.map((emitted) => showsEffect(game, whole, who, emitted)),
  ),
  "rooms.blend": operation([state, state, integer], movers, blend),
  "rooms.rewind": operation([list(state), integer, integer, integer, moment], rewound, rewind),
};

export function playheadOperations(): Operations {
  const playheads = new Handles<Playhead>();
  return {
    "rooms.playhead": operation([string, integer], nothing, (handle, rate) => {
      playheads.bind(handle, new Playhead(rate));
    }),
    "rooms.advance_playhead": operation([playheads, advances], readings, (playhead, entries) =>
      entries.map(({ time, tick }) => {
        if (tick !== null) playhead.noteTick(tick, time);
        return { delay: playhead.delay, place: playhead.advance(time) };
      }),
    ),
  };
}

export function correctionOperations(): Operations {
  const handles = new Handles<Corrections>();
  return {
    "rooms.corrections": operation([string], nothing, (handle) => {
      handles.bind(handle, new Corrections());
    }),
    "rooms.correct": operation([handles, state, state], offsets, (corrections, before, after) => {
      corrections.correct(before, after);
      return corrections.offsets;
    }),
    "rooms.cut": operation([handles, state, state], offsets, (corrections, earlier, later) => {
      corrections.cut(earlier, later);
      return corrections.offsets;
    }),
    "rooms.fade": operation([handles, integer], offsets, (corrections, duration) => {
      corrections.fade(duration);
      return corrections.offsets;
    }),
  };
}
