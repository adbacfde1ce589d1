/** The rollback layer's operations on schemas, frames, replays, clocks and inputs. */

import { Clock } from "../../rollback/clock.js";
import { readFrames, writeFrames } from "../../rollback/frame-bits.js";
import { InputRegistry } from "../../rollback/input-registry.js";
import { playReplay, readReplay } from "../../rollback/replay.js";
import { encodeSchema, layoutOf } from "../../rollback/schema.js";
import { hashState } from "../../world/encoding.js";
import { game, gameNamed } from "../catalogue.js";
import { frame, input, tickInput } from "../forms/rollback.js";
import { boolean, bytes, hash, integer, list, nothing, nullable, record, string } from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";

const playback = record({ firstTick: integer, ticks: integer, complete: boolean, hash });
const readings = list(record({ due: integer, fraction: integer }));
const lookups = list(record({ exact: nullable(input), fallback: input }));

export const RECORDING_OPERATIONS: Operations = {
  "rollback.schema": operation([string], bytes, (name) => encodeSchema(gameNamed(name).schema)),
  "rollback.write_frames": operation([game, list(frame)], bytes, ({ schema }, frames) =>
    writeFrames(layoutOf(schema), [], frames, schema.settings.solver),
  ),
  "rollback.read_frames": operation([game, integer, bytes], list(frame), ({ schema }, count, run) =>
    readFrames(layoutOf(schema), [], count, run),
  ),
  "rollback.replay": operation([game, bytes], playback, (chosen, file) => {
    const replay = readReplay(chosen.schema, file);
    return {
      firstTick: replay.start.tick,
      ticks: replay.ticks.length,
      complete: replay.complete,
      hash: hashState(playReplay(chosen, replay)),
    };
  }),
};

export function clockOperations(): Operations {
  const clocks = new Handles<Clock>();
  return {
    "rollback.clock": operation(
      [string, integer, integer, integer],
      nothing,
      (handle, rate, mostTicks, now) => {
        clocks.bind(handle, new Clock(rate, mostTicks, now));
      },
    ),
    "rollback.pace": operation([clocks, integer], nothing, (clock, pace) => {
      clock.setPace(pace);
    }),
    "rollback.elapse": operation([clocks, list(integer)], readings, (clock, times) =>
      times.map((now) => clock.advance(now)),
    ),
  };
}

export function inputRegistryOperations(): Operations {
  const registries = new Handles<InputRegistry>();
  return {
    "rollback.inputs": operation(
      [string, integer, integer, integer],
      nothing,
      (handle, now, capacity, ahead) => {
        registries.bind(handle, new InputRegistry(now, capacity, ahead));
      },
    ),
    "rollback.store": operation(
      [registries, integer, list(tickInput)],
      list(string),
      (registry, seat, entries) => entries.map((entry) => registry.store(seat, entry)),
    ),
    "rollback.seal": operation([registries, integer], nothing, (registry, tick) => {
      registry.seal(tick);
    }),
    "rollback.forget": operation([registries, integer], nothing, (registry, seat) => {
      registry.forget(seat);
    }),
    "rollback.look_up": operation(
      [registries, integer, list(integer)],
      lookups,
      (registry, seat, ticks) =>
        ticks.map((tick) => ({
          exact: registry.exact(seat, tick),
          fallback: registry.fallback(seat, tick),
        })),
    ),
  };
}
