/** The values of a message's fields. [rooms.values] */

import { ensure, fail } from "../../errors.js";
import { itemAt } from "../../lists.js";
import { inRange } from "../../math/integer.js";
import {
  ByteReader,
  ByteWriter,
  int32,
  sized,
  struct,
  uint16,
  uint32,
  uint64,
  uint8,
  variant,
  type Variants,
} from "../../world/bytes.js";
import type { Declarations, Field, MessageType } from "../declarations.js";
import type { Moment } from "../drawing/blend.js";
import { isPlain } from "./identity.js";

/** A text is its UTF-8 bytes, as in a packet. */
export type FieldValue =
  | { readonly kind: "integer"; readonly value: number }
  | { readonly kind: "text"; readonly value: Uint8Array }
  | { readonly kind: "bytes"; readonly value: Uint8Array }
  | { readonly kind: "identity"; readonly value: bigint }
  | { readonly kind: "moment"; readonly value: Moment };

/** A message as a game is given it. */
export interface Message {
  readonly from: bigint;
  readonly number: number;
  readonly values: readonly FieldValue[];
}

const VALUES: Variants<FieldValue> = {
  integer: struct({ value: int32 }),
  text: struct({ value: sized(uint16) }),
  bytes: struct({ value: sized(uint16) }),
  identity: struct({ value: uint64 }),
  moment: struct({ value: struct<Moment>({ tick: uint32, span: uint8, parts: uint16 }) }),
};

export function messageType(room: Declarations, number: number): MessageType {
  return room.messages[number] ?? fail("undeclared");
}

export function writeValues(
  room: Declarations,
  number: number,
  values: readonly FieldValue[],
): Uint8Array {
  const { fields } = messageType(room, number);
  ensure(values.length === fields.length, "malformed");
  ensure(
    values.every(({ kind }, index) => kind === fields[index]?.type),
    "malformed",
  );
  ensureInRange(fields, values);
  const output = new ByteWriter();
  for (const value of values) variant(VALUES, value.kind).write(output, value);
  return output.finish();
}

export function readValues(room: Declarations, number: number, bytes: Uint8Array): FieldValue[] {
  const { fields } = messageType(room, number);
  const input = new ByteReader(bytes);
  const values = fields.map(({ type }) => variant(VALUES, type).read(input));
  ensure(input.remaining === 0, "malformed");
  ensureInRange(fields, values);
  return values;
}

function ensureInRange(fields: readonly Field[], values: readonly FieldValue[]): void {
  ensure(
    values.every((value, index) => isInRange(itemAt(fields, index), value)),
    "out_of_range",
  );
}

function isInRange({ low, high }: Field, { kind, value }: FieldValue): boolean {
  switch (kind) {
    case "integer":
      return inRange(value, low, high);
    case "text":
      return inRange(value.length, low, high) && isPlain(value);
    case "bytes":
      return inRange(value.length, low, high);
    default:
      return true;
  }
}
