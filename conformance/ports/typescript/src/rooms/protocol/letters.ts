/** The records of the reliable stream. [rooms.letters] */

import { ensure } from "../../errors.js";
import { MAX_SEATS } from "../../physics/body.js";
import { REASONS, type Reason } from "../../wire/packet.js";
import {
  bool,
  counted,
  decode,
  encode,
  int32,
  oneOf,
  rest,
  sized,
  struct,
  uint16,
  uint32,
  uint64,
  uint8,
  union,
  type Variants,
} from "../../world/bytes.js";
import { ACTIONS, MAX_STEPS, OUTCOMES, type Result, type Step } from "../inventory/step.js";
import { isLegalName, token } from "./identity.js";
import type { EncodedMessage } from "./packets.js";

export const MAX_LETTER_BYTES = 1120;
export const MAX_ANSWERS = 32;
const MAX_CHOICES = 16;

/** An entry of the roster. [rooms.roster] */
export interface Member {
  readonly identity: bigint;
  readonly name: Uint8Array;
  /** 0 for a spectator. */
  readonly seat: number;
  readonly playing: boolean;
  readonly away: boolean;
  readonly ready: boolean;
  readonly bot: boolean;
  /** The option that it has taken for each choice. */
  readonly choices: readonly number[];
}

/** [rooms.rounds] */
export interface Round {
  /** 0 for the lobby. */
  readonly number: number;
  readonly level: number;
  /** The tick on which it begins. */
  readonly tick: number;
}

/** The result of the request that has this number. */
export interface Answer extends Result {
  readonly number: number;
}

interface LetterFields {
  pass: { identity: bigint; token: Uint8Array; lastRequest: number };
  member: Member;
  gone: { identity: bigint; reason: Reason };
  round: Round;
  message: EncodedMessage;
  answers: { tick: number; answers: readonly Answer[] };
  choose: { choice: number; option: number };
  ready: { ready: boolean };
  request: { number: number; steps: readonly Step[] };
}

/** A letter of any kind, or of those that are named. */
export type Letter<Kinds extends keyof LetterFields = keyof LetterFields> = {
  [Kind in Kinds]: Readonly<{ kind: Kind } & LetterFields[Kind]>;
}[Kinds];

const answer = struct<Answer>({ number: uint32, outcome: oneOf(OUTCOMES), step: uint8 });
const step = struct<Step>({
  action: oneOf(ACTIONS),
  body: uint32,
  toBody: uint32,
  slot: uint8,
  toSlot: uint8,
  item: uint16,
  count: int32,
});

/** In the order of their kinds, from 1. */
const LETTERS: Variants<Letter> = {
  pass: struct({ identity: uint64, token, lastRequest: uint32 }),
  member: struct({
    identity: uint64,
    name: sized(uint8),
    seat: uint8,
    playing: bool,
    away: bool,
    ready: bool,
    bot: bool,
    choices: counted(uint8, MAX_CHOICES),
  }),
  gone: struct({ identity: uint64, reason: oneOf(REASONS) }),
  round: struct({ number: uint32, level: int32, tick: uint32 }),
  message: struct({ peer: uint64, number: uint8, bytes: rest }),
  answers: struct({ tick: uint32, answers: counted(answer, MAX_ANSWERS) }),
  choose: struct({ choice: uint8, option: uint8 }),
  ready: struct({ ready: bool }),
  request: struct({ number: uint32, steps: counted(step, MAX_STEPS) }),
};

const anyLetter = union(LETTERS, 1);

export function encodeLetter(letter: Letter): Uint8Array {
  return encode(anyLetter, letter);
}

export function decodeLetter(bytes: Uint8Array): Letter {
  ensure(bytes.length <= MAX_LETTER_BYTES, "malformed");
  const letter = decode(anyLetter, bytes);
  ensure(isInRange(letter), "out_of_range");
  return letter;
}

function isInRange(letter: Letter): boolean {
  if (letter.kind === "member") return isLegalName(letter.name) && letter.seat <= MAX_SEATS;
  return letter.kind !== "request" || letter.steps.length > 0;
}
