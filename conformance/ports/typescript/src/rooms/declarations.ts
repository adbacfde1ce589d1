/** What a game declares for its room. [rooms.schema] */

import { name, type Schema } from "../rollback/schema.js";
import {
  bool,
  counted,
  encode,
  int32,
  oneOf,
  repeated,
  struct,
  uint16,
  uint8,
} from "../world/bytes.js";

const SUBJECTS = ["blueprint", "variable", "effect"] as const;
const AUDIENCES = ["nearby", "everyone", "owner", "server", "custom", "opener"] as const;
const SENDERS = ["server", "anyone"] as const;
const DELIVERIES = ["reliable", "unreliable", "ordered"] as const;
const FIELD_TYPES = ["integer", "text", "bytes", "identity", "moment"] as const;
const MAX_FIELDS = 16;

export type Subject = (typeof SUBJECTS)[number];
export type Audience = (typeof AUDIENCES)[number];

/** Who may see a blueprint's bodies, a variable or an effect. */
export interface Visibility {
  readonly subject: Subject;
  readonly number: number;
  readonly audience: Audience;
}

/** `low` and `high` limit an integer's value, or the length of a text or of bytes. */
export interface Field {
  readonly name: string;
  readonly type: (typeof FIELD_TYPES)[number];
  readonly low: number;
  readonly high: number;
}

export interface MessageType {
  readonly name: string;
  readonly sender: (typeof SENDERS)[number];
  readonly delivery: (typeof DELIVERIES)[number];
  readonly runsLocally: boolean;
  readonly perSecond: number;
  readonly fields: readonly Field[];
}

export interface Declarations {
  /** How far a viewer sees, or 0 for no limit. */
  readonly radius: number;
  /** How much further a body may go before it is hidden again. */
  readonly margin: number;
  /** From how far away a player can open a body. */
  readonly reach: number;
  /** The most slots that a body has. */
  readonly slots: number;
  /** The number of the first variable of [rooms.slots]. */
  readonly first: number;
  /** In any order. */
  readonly seen: readonly Visibility[];
  readonly choices: readonly { readonly variable: number; readonly options: number }[];
  readonly messages: readonly MessageType[];
  /** They are numbered from 1. `stack` is how many fit in a slot. */
  readonly items: readonly { readonly name: string; readonly stack: number }[];
}

export const NO_DECLARATIONS: Declarations = {
  radius: 0,
  margin: 0,
  reach: 0,
  slots: 0,
  first: 0,
  seen: [],
  choices: [],
  messages: [],
  items: [],
};

const heading = struct({ radius: int32, margin: int32, reach: int32, slots: uint8, first: uint16 });
const seen = repeated(
  struct<Visibility>({ subject: oneOf(SUBJECTS), number: uint16, audience: oneOf(AUDIENCES) }),
);
const choices = repeated(struct({ variable: uint16, options: uint8 }));
const field = struct<Field>({ name, type: oneOf(FIELD_TYPES), low: int32, high: int32 });
const messages = repeated(
  struct<MessageType>({
    name,
    sender: oneOf(SENDERS),
    delivery: oneOf(DELIVERIES),
    runsLocally: bool,
    perSecond: uint8,
    fields: counted(field, MAX_FIELDS),
  }),
);
const items = repeated(struct({ name, stack: int32 }));

/** The schema with a room's sections, which its hash then covers. */
export function withRoom(schema: Schema, room: Declarations): Schema {
  const numbers = encode(heading, room);
  const extraSections = [
    { tag: "ROOM", content: numbers.some(Boolean) ? numbers : new Uint8Array() },
    { tag: "SEEN", content: encode(seen, room.seen.toSorted(compareSubjects)) },
    { tag: "CHOI", content: encode(choices, room.choices) },
    { tag: "MESG", content: encode(messages, room.messages) },
    { tag: "ITEM", content: encode(items, room.items) },
  ];
  return { ...schema, extraSections };
}

export function seenBy(
  audience: Audience,
  subject: Subject,
  numbers: readonly number[],
): Visibility[] {
  return numbers.map((number) => ({ subject, number, audience }));
}

export function audienceOf(room: Declarations, subject: Subject, number: number): Audience {
  const listed = room.seen.find((entry) => entry.subject === subject && entry.number === number);
  return listed?.audience ?? "nearby";
}

export function hidesBodies(room: Declarations): boolean {
  const isBlueprint = ({ subject }: Visibility): boolean => subject === "blueprint";
  return room.radius !== 0 || room.seen.filter(isBlueprint).some(isRestricted);
}

export function hides(room: Declarations): boolean {
  return room.radius !== 0 || room.seen.some(isRestricted);
}

export function declaresOption(room: Declarations, choice: number, option: number): boolean {
  return option < (room.choices[choice]?.options ?? 0);
}

function isRestricted({ audience }: Visibility): boolean {
  return audience !== "nearby" && audience !== "everyone";
}

function compareSubjects(a: Visibility, b: Visibility): number {
  return SUBJECTS.indexOf(a.subject) - SUBJECTS.indexOf(b.subject) || a.number - b.number;
}
