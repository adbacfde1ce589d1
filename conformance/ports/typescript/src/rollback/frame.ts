import type { Vector } from "../math/vector.js";
import type { WorldCommand } from "../world/commands.js";
import type { SeatInput } from "./input.js";

export interface BlueprintSpawn {
  readonly blueprint: number;
  readonly owner: number;
  readonly position: Vector;
  readonly angle: number;
  readonly velocity: Vector;
}

/** [rollback.commands] */
export type Command =
  | WorldCommand
  | ({ kind: "spawn_blueprint" } & BlueprintSpawn)
  | { kind: "set_variable"; variable: number; holder: number; value: number }
  | { kind: "game"; command: number; args: readonly number[] };

/** All that enters one tick from outside. [world.tick] [rollback.tick] */
export interface Frame {
  readonly leaves: readonly number[];
  readonly joins: readonly number[];
  /** A player who has none here keeps the last one. */
  readonly inputs: readonly SeatInput[];
  readonly commands: readonly Command[];
}

export const EMPTY_FRAME: Frame = { leaves: [], joins: [], inputs: [], commands: [] };
