/** The JSON of the rooms layer's values. */

import { isMover, type Body } from "../../physics/body.js";
import type { Moment } from "../../rooms/drawing/blend.js";
import { ACTIONS, OUTCOMES, type Step } from "../../rooms/inventory/step.js";
import type { Answer, Letter, Member, Round } from "../../rooms/protocol/letters.js";
import type { Profile, RoomPacket } from "../../rooms/protocol/packets.js";
import type { FieldValue, Message } from "../../rooms/protocol/values.js";
import type { Rewound } from "../../rooms/rewind.js";
import {
  boolean,
  bytes,
  decimal,
  integer,
  list,
  oneOf,
  record,
  tagged,
  via,
  type Form,
} from "../json.js";
import { vector } from "./physics.js";
import { reason, text } from "./wire.js";

export const outcome = oneOf(OUTCOMES);
export const moment = record<Moment>({ tick: integer, span: integer, parts: integer });
export const round = record<Round>({ number: integer, level: integer, tick: integer });
export const answer = record<Answer>({ number: integer, outcome, step: integer });

export const steps = list(
  record<Step>({
    action: oneOf(ACTIONS),
    body: integer,
    toBody: integer,
    slot: integer,
    toSlot: integer,
    item: integer,
    count: integer,
  }),
);

export const member = record<Member>({
  identity: decimal,
  name: text,
  seat: integer,
  playing: boolean,
  away: boolean,
  ready: boolean,
  bot: boolean,
  choices: list(integer),
});

const profileFields = { identity: decimal, token: bytes, spectator: boolean, name: text, bytes };
export const profile = record<Profile>(profileFields);

export const roomPacket = tagged<RoomPacket>({
  join: record({ challenge: integer, ...profileFields }),
  stream: record({ offset: integer, bytes }),
  receipt: record({ have: integer }),
  note: record({ sequence: integer, peer: decimal, number: integer, bytes }),
});

export const letter = tagged<Letter>({
  pass: record({ identity: decimal, token: bytes, lastRequest: integer }),
  member,
  gone: record({ identity: decimal, reason }),
  round,
  message: record({ peer: decimal, number: integer, bytes }),
  answers: record({ tick: integer, answers: list(answer) }),
  choose: record({ choice: integer, option: integer }),
  ready: record({ ready: boolean }),
  request: record({ number: integer, steps }),
});

function valueOf<T>(form: Form<T>): Form<{ value: T }> {
  return via(
    form,
    (value) => ({ value }),
    ({ value }) => value,
  );
}

export const values = list(
  tagged<FieldValue>({
    integer: valueOf(integer),
    text: valueOf(text),
    bytes: valueOf(bytes),
    identity: valueOf(decimal),
    moment: valueOf(moment),
  }),
);

export const message = record<Message>({ from: decimal, number: integer, values });

const poses = list(record({ id: integer, position: vector, angle: integer }));

/** A picture is given by its moving bodies. */
export const movers = {
  write: (bodies: readonly Body[]): unknown => poses.write(bodies.filter(isMover)),
};

export const rewound = {
  write: ({ exact, bodies }: Rewound): unknown => ({ exact, movers: movers.write(bodies) }),
};
