/** Runs of frames, each written against the inputs of the one before. [rollback.frame-bits] */

import { fail } from "../errors.js";
import { times } from "../lists.js";
import { inRange } from "../math/integer.js";
import { LATEST_REVISION } from "../physics/settings.js";
import type { Input } from "../world/state.js";
import { BitReader, BitWriter, ensureCanonical, width } from "./bits.js";
import { decodeCommand, encodeCommand, isWritable } from "./command-bytes.js";
import type { Command, Frame } from "./frame.js";
import { readInput, writeInput } from "./input-bits.js";
import { cleanInput, NEUTRAL_INPUT, sameInput, type SeatInput } from "./input.js";
import type { Layout } from "./schema.js";

const SEAT_BITS = 6;

/** It changes no tick's result. */
export function tidyFrame(layout: Layout, frame: Frame, revision: number): Frame {
  const isSeat = (seat: number): boolean => inRange(seat, 1, layout.maxPlayers);
  const lastInputs = new Map(frame.inputs.map(({ seat, input }) => [seat, input]));
  return {
    leaves: frame.leaves.filter(isSeat),
    joins: frame.joins.filter(isSeat),
    inputs: [...lastInputs]
      .filter(([seat]) => isSeat(seat))
      .map(([seat, input]) => ({ seat, input: cleanInput(layout, input) }))
      .sort((a, b) => a.seat - b.seat),
    commands: frame.commands.filter((command) => isWritable(command, revision)),
  };
}

/** How many of the first frames `writeFrames` can put in `mostBytes`. */
export function countFramesThatFit(
  layout: Layout,
  held: readonly SeatInput[],
  frames: readonly Frame[],
  mostBytes: number,
  revision: number,
): number {
  const bits = new BitWriter();
  let before = held;
  const firstTooMany = frames.findIndex((frame) => {
    before = writeFrame(bits, layout, before, frame, revision);
    return bits.byteCount > mostBytes;
  });
  return firstTooMany < 0 ? frames.length : firstTooMany;
}

/** The first frame is written against `held`. [wire.frames] */
export function writeFrames(
  layout: Layout,
  held: readonly SeatInput[],
  frames: readonly Frame[],
  revision = LATEST_REVISION,
): Uint8Array {
  const bits = new BitWriter();
  let before = held;
  for (const frame of frames) before = writeFrame(bits, layout, before, frame, revision);
  return bits.finish();
}

/** `revision` is that of the game's solver, which decides the commands that it has. */
export function readFrames(
  layout: Layout,
  held: readonly SeatInput[],
  count: number,
  bytes: Uint8Array,
  revision = 1,
): Frame[] {
  const bits = new BitReader(bytes);
  const frames: Frame[] = [];
  while (frames.length < count) {
    frames.push(readFrame(bits, layout, frames.at(-1)?.inputs ?? held, revision));
  }
  ensureCanonical(bytes, writeFrames(layout, held, frames, revision));
  return frames;
}

/** It gives the inputs that the next frame is written against. */
function writeFrame(
  bits: BitWriter,
  layout: Layout,
  before: readonly SeatInput[],
  frame: Frame,
  revision: number,
): readonly SeatInput[] {
  const { leaves, joins, inputs, commands } = tidyFrame(layout, frame, revision);
  const seatLists = [leaves, joins, inOnlyOne(seatsOf(before), seatsOf(inputs))];
  if (bits.flag(commands.length > 0 || seatLists.some((seats) => seats.length > 0))) {
    for (const seats of seatLists) writeSeats(bits, seats);
    writeCommands(bits, commands);
  }
  const changed = inputs.filter(({ seat, input }) => !sameInput(input, inputOf(before, seat)));
  bits.list(changed, (entry) => {
    bits.number(inputs.indexOf(entry), width(inputs.length - 1));
    writeInput(bits, layout, inputOf(before, entry.seat), entry.input);
  });
  return inputs;
}

function readFrame(
  bits: BitReader,
  layout: Layout,
  before: readonly SeatInput[],
  revision: number,
): Frame {
  const hasLists = bits.flag();
  const leaves = hasLists ? readSeats(bits) : [];
  const joins = hasLists ? readSeats(bits) : [];
  const toggled = hasLists ? readSeats(bits) : [];
  const commands = hasLists ? readCommands(bits, revision) : [];

  const seats = toggled.reduce((held, seat) => inOnlyOne(held, [seat]), seatsOf(before));
  const inputs = seats.map((seat) => ({ seat, input: inputOf(before, seat) }));
  while (bits.flag()) {
    const entry = inputs[bits.number(width(inputs.length - 1))] ?? fail("malformed");
    entry.input = readInput(bits, layout, entry.input);
  }
  return { leaves, joins, inputs, commands };
}

function seatsOf(inputs: readonly SeatInput[]): number[] {
  return inputs.map(({ seat }) => seat);
}

function inputOf(inputs: readonly SeatInput[], seat: number): Input {
  return inputs.find((entry) => entry.seat === seat)?.input ?? NEUTRAL_INPUT;
}

/** The seats that are in just one of two lists, in order. */
function inOnlyOne(first: readonly number[], second: readonly number[]): number[] {
  return [...new Set([...first, ...second])]
    .filter((seat) => first.includes(seat) !== second.includes(seat))
    .sort((a, b) => a - b);
}

function writeSeats(bits: BitWriter, seats: readonly number[]): void {
  bits.list(seats, (seat) => {
    bits.number(seat - 1, SEAT_BITS);
  });
}

function readSeats(bits: BitReader): number[] {
  return bits.list(() => bits.number(SEAT_BITS) + 1);
}

function writeCommands(bits: BitWriter, commands: readonly Command[]): void {
  bits.list(commands.map(encodeCommand), ({ kind, data }) => {
    bits.number(kind, 8);
    bits.number(data.length, 16);
    for (const byte of data) bits.number(byte, 8);
  });
}

function readCommands(bits: BitReader, revision: number): Command[] {
  return bits.list(() => {
    const kind = bits.number(8);
    const data = Uint8Array.from(times(bits.number(16), () => bits.number(8)));
    return decodeCommand({ kind, data }, revision);
  });
}
