/** A match as a state and its frames, with a hash for every tick. [rollback.replay] */

import { ensure, fail } from "../errors.js";
import { itemAt, sameNumbers, times } from "../lists.js";
import {
  bool,
  ByteReader,
  ByteWriter,
  decode,
  encode,
  rest,
  struct,
  uint16,
  uint32,
} from "../world/bytes.js";
import { decodeSections, encodeState, hashState } from "../world/encoding.js";
import { fromSections, toSections } from "../world/sections.js";
import type { State } from "../world/state.js";
import { readFrames, tidyFrame, writeFrames } from "./frame-bits.js";
import type { Frame } from "./frame.js";
import { fits, type Game } from "./game.js";
import type { SeatInput } from "./input.js";
import { Match } from "./match.js";
import { RecordReader, writeRecords, type ReplayRecord } from "./replay-records.js";
import { encodeSchema, layoutOf, type Schema } from "./schema.js";
import { addTicks } from "./ticks.js";

export interface RecordedTick {
  readonly frame: Frame;
  /** Of the state after it. */
  readonly hash: number;
}

export interface Replay {
  readonly start: State;
  readonly ticks: readonly RecordedTick[];
  /** False if its file was cut short. */
  readonly complete: boolean;
}

export interface DesyncReport {
  /** The client's state after the replay's last tick. */
  readonly own: State;
  /** The server's state that healed it. */
  readonly witness: State;
}

const Kind = { schema: 1, keyframe: 2, ticks: 3, end: 4, firstOptional: 128, witness: 129 };
const MAX_RUN = 65535;

const keyframe = struct({ sharesStatics: bool, state: rest });

/** With a dispute, it is a report of a mismatch. [net.report] */
export function writeReplay(schema: Schema, replay: Replay, dispute?: DesyncReport): Uint8Array {
  const records: ReplayRecord[] = [
    { kind: Kind.schema, content: encodeSchema(schema) },
    writeKeyframe(replay.start),
    ...writeRuns(schema, replay.ticks),
  ];
  if (dispute !== undefined) {
    // Playing the frames elsewhere need not lead to the state that went wrong, so it is stored.
    records.push(writeKeyframe(dispute.own));
    records.push({ kind: Kind.witness, content: encodeState(dispute.witness) });
  }
  if (replay.complete) records.push({ kind: Kind.end, content: new Uint8Array() });
  return writeRecords(records);
}

/** A file of another schema is `other_game` at once, as its frames cannot be read. */
export function readReplay(schema: Schema, file: Uint8Array): Replay {
  const records = new RecordReader(file);
  const required = (kind: number): Uint8Array => {
    const record = records.next() ?? fail("malformed");
    ensureKnown(record);
    return record.kind === kind ? record.content : fail("malformed");
  };
  ensure(sameNumbers(required(Kind.schema), encodeSchema(schema)), "other_game");
  const start = readKeyframe(schema, required(Kind.keyframe), null);

  const reel = new Reel(schema, start);
  for (let record = records.next(); record !== null; record = records.next()) {
    ensureKnown(record);
    if (record.kind === Kind.end) {
      ensure(record.content.length === 0 && records.isAtEnd, "malformed");
      return { start, ticks: reel.ticks, complete: true };
    }
    reel.add(record);
  }
  return { start, ticks: reel.ticks, complete: false };
}

/** It gives the last state, or the error `desync`. */
export function playReplay(game: Game, { start, ticks }: Replay): State {
  const match = new Match(game, start);
  for (const { frame, hash } of ticks) {
    match.step(frame);
    ensure(hashState(match.state) === hash, "desync");
  }
  return match.state;
}

/** It gathers the records between the first keyframe and the end. */
class Reel {
  readonly ticks: RecordedTick[] = [];
  #keyframe: State;
  #held: readonly SeatInput[] = [];

  constructor(
    private readonly schema: Schema,
    private readonly start: State,
  ) {
    this.#keyframe = start;
  }

  add({ kind, content }: ReplayRecord): void {
    ensure(kind !== Kind.schema, "malformed");
    if (kind === Kind.keyframe) this.#addKeyframe(content);
    if (kind === Kind.ticks) this.#addRun(content);
  }

  #addKeyframe(content: Uint8Array): void {
    const state = readKeyframe(this.schema, content, this.#keyframe);
    ensure(state.tick === addTicks(this.start.tick, this.ticks.length), "malformed");
    ensure(hashState(state) === (this.ticks.at(-1)?.hash ?? hashState(this.start)), "malformed");
    this.#keyframe = state;
    this.#held = [];
  }

  #addRun(content: Uint8Array): void {
    const input = new ByteReader(content);
    const count = uint16.read(input);
    ensure(count > 0, "malformed");
    const hashes = times(count, () => uint32.read(input));
    const { solver } = this.schema.settings;
    const frames = readFrames(layoutOf(this.schema), this.#held, count, rest.read(input), solver);
    frames.forEach((frame, index) => this.ticks.push({ frame, hash: itemAt(hashes, index) }));
    this.#held = itemAt(frames, count - 1).inputs;
  }
}

function ensureKnown({ kind }: ReplayRecord): void {
  ensure((kind >= Kind.schema && kind <= Kind.end) || kind >= Kind.firstOptional, "unknown_tag");
}

function readKeyframe(schema: Schema, content: Uint8Array, previous: State | null): State {
  const { sharesStatics, state: encoded } = decode(keyframe, content);
  const shared = sharesStatics ? toSections(previous ?? fail("malformed")).STAT : null;
  let sections = decodeSections(encoded, schema.settings.solver);
  if (shared !== null) {
    ensure(sections.STAT.length === 0, "malformed");
    sections = { ...sections, STAT: shared };
  }
  const state = fromSections(sections, schema.settings.solver);
  return fits(state, schema) ? state : fail("other_game");
}

function writeKeyframe(state: State): ReplayRecord {
  const content = encode(keyframe, { sharesStatics: false, state: encodeState(state) });
  return { kind: Kind.keyframe, content };
}

function writeRuns(schema: Schema, ticks: readonly RecordedTick[]): ReplayRecord[] {
  const layout = layoutOf(schema);
  const { solver } = schema.settings;
  const records: ReplayRecord[] = [];
  for (let first = 0; first < ticks.length; first += MAX_RUN) {
    const run = ticks.slice(first, first + MAX_RUN);
    const before = ticks[first - 1]?.frame;
    const held = before === undefined ? [] : tidyFrame(layout, before, solver).inputs;
    const frames = run.map(({ frame }) => frame);
    const output = new ByteWriter();
    uint16.write(output, run.length);
    for (const { hash } of run) uint32.write(output, hash);
    output.bytes(writeFrames(layout, held, frames, solver));
    records.push({ kind: Kind.ticks, content: output.finish() });
  }
  return records;
}
