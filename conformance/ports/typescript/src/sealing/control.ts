/** What a `data` datagram holds. [sealing.control] */

import { ensure } from "../errors.js";
import type { Content } from "./channel.js";
import { NO_BYTES } from "./primitives.js";

export const CHALLENGE_BYTES = 8;
/** A side that closes sends this many `close` messages. */
export const CLOSE_COPIES = 3;
const FIRST_ENGINE_TYPE = 16;

/** Each one's type is 1 more than its index. `size` counts the bytes after the type. */
const CONTROLS = [
  { kind: "close", size: 0 },
  { kind: "busy", size: 0 },
  { kind: "probe", size: CHALLENGE_BYTES },
  { kind: "challenge", size: CHALLENGE_BYTES },
  { kind: "answer", size: CHALLENGE_BYTES },
] as const;

type ControlKind = (typeof CONTROLS)[number]["kind"];

/** The `bytes` of a `message` include its type. Those of the layer's own messages do not. */
export interface Meaning {
  readonly kind: ControlKind | "packet" | "message" | "nothing";
  readonly bytes: Uint8Array;
}

export function controlMessage(kind: ControlKind, bytes = NO_BYTES): Content {
  const type = CONTROLS.findIndex((control) => control.kind === kind) + 1;
  return { control: true, bytes: Uint8Array.of(type, ...bytes) };
}

/** It throws `out_of_range` unless the first byte is a type that is left to the game's engine. */
export function engineMessage(bytes: Uint8Array): Content {
  ensure((bytes[0] ?? 0) >= FIRST_ENGINE_TYPE, "out_of_range");
  return { control: true, bytes };
}

export function meaningOf({ control, bytes }: Content): Meaning {
  const [type] = bytes;
  if (type === undefined) return { kind: "nothing", bytes };
  if (!control) return { kind: "packet", bytes };
  if (type >= FIRST_ENGINE_TYPE) return { kind: "message", bytes };
  const known = CONTROLS[type - 1];
  return {
    kind: known?.size === bytes.length - 1 ? known.kind : "nothing",
    bytes: bytes.subarray(1),
  };
}
