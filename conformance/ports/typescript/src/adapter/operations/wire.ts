import { readFrames, writeFrames } from "../../rollback/frame-bits.js";
import { layoutOf } from "../../rollback/schema.js";
import { readInputs, writeInputs } from "../../wire/inputs.js";
import { decodePacket, encodePacket } from "../../wire/packet-bytes.js";
import { expand } from "../../wire/short-ticks.js";
import { readSnapshot, writeSnapshot } from "../../wire/snapshot.js";
import type { State } from "../../world/state.js";
import { game } from "../catalogue.js";
import { frame, input, seatInput, stateIn, tickEffect } from "../forms/rollback.js";
import { layout, packet } from "../forms/wire.js";
import { bytes, integer, list, record } from "../json.js";
import { operation, type Operations } from "../operation.js";

/** They refuse all that is newer than a solver revision. [shapes.revision] */
export function snapshotOperations(layer: string, revision: number): Operations {
  const state = stateIn(revision);
  const baseline = {
    read: (json: unknown): State | null => (json === "" ? null : state.read(json)),
  };
  return {
    [`${layer}.write_snapshot`]: operation(
      [baseline, state, list(tickEffect)],
      bytes,
      (from, to, effects) => writeSnapshot(from, { state: to, effects }),
    ),
    [`${layer}.read_snapshot`]: operation(
      [baseline, integer, bytes],
      record({ state, effects: list(tickEffect) }),
      (from, tick, content) => readSnapshot(from, tick, content, revision),
    ),
  };
}

export const WIRE_OPERATIONS: Operations = {
  "wire.encode": operation([packet], bytes, encodePacket),
  "wire.decode": operation([bytes], packet, decodePacket),
  "wire.expand": operation([integer, integer], integer, expand),
  "wire.write_inputs": operation([layout, list(input)], bytes, writeInputs),
  "wire.read_inputs": operation([layout, integer, bytes], list(input), readInputs),
  "wire.write_frames": operation(
    [game, list(seatInput), list(frame)],
    bytes,
    ({ schema }, held, frames) =>
      writeFrames(layoutOf(schema), held, frames, schema.settings.solver),
  ),
  "wire.read_frames": operation(
    [game, list(seatInput), integer, bytes],
    list(frame),
    ({ schema }, held, count, run) => readFrames(layoutOf(schema), held, count, run),
  ),
  ...snapshotOperations("wire", 1),
};
