/** A state and its recent effects, written against an earlier state. [wire.snapshot] */

import { ensure } from "../errors.js";
import { DEFAULT_SETTINGS } from "../physics/settings.js";
import { BitReader, BitWriter, ensureCanonical } from "../rollback/bits.js";
import type { TickEffect } from "../rollback/effect.js";
import { hashState } from "../world/encoding.js";
import {
  fromSections,
  LIST_TAGS,
  makeLists,
  toSections,
  type Lists,
  type ListTag,
} from "../world/sections.js";
import { createState, type State } from "../world/state.js";
import { coasting } from "./coasting.js";
import { readEdits, writeEdits, type Baseline } from "./edits.js";
import { CORE, EFFECT, maxRecords, SECTION_KINDS } from "./records.js";
import {
  readAdded,
  readChanged,
  recordFrom,
  unchanged,
  writeAdded,
  writeChanged,
  type Words,
} from "./words.js";

export interface Snapshot {
  readonly state: State;
  readonly effects: readonly TickEffect[];
}

export const MAX_SNAPSHOT_EFFECTS = 256;

/** What a whole snapshot is written against. */
const NOTHING: State = { ...createState(DEFAULT_SETTINGS, 0n), random: [1, 0, 0, 0] };

/** With no baseline, the snapshot is *whole*. */
export function writeSnapshot(baseline: State | null, snapshot: Snapshot): Uint8Array {
  const expectation = expect(baseline, snapshot.state.tick);
  return writeContent(expectation, snapshot, hashState(snapshot.state));
}

export function readSnapshot(baseline: State | null, tick: number, content: Uint8Array): Snapshot {
  const { snapshot, hash } = readUnverified(baseline, tick, content);
  ensure(hashState(snapshot.state) === hash, "desync");
  return snapshot;
}

/** All of `readSnapshot` but its last check. It also gives the hash that the state should have. */
export function readUnverified(
  baseline: State | null,
  tick: number,
  content: Uint8Array,
): { snapshot: Snapshot; hash: number } {
  const expectation = expect(baseline, tick);
  const bits = new BitReader(content);
  const hash = bits.number(32);
  const { settings, ...core } = recordFrom(CORE, readChanged(bits, expectation.core));
  const lists = makeLists((tag) =>
    readEdits(bits, expectation.section(tag)).map((words) => recordFrom(SECTION_KINDS[tag], words)),
  );
  const effects = readEffects(bits, tick);

  const state = fromSections({ CORE: { tick, ...core }, SETS: settings, ...lists });
  ensureCanonical(content, writeContent(expectation, { state, effects }, hash));
  return { snapshot: { state, effects }, hash };
}

/** What both sides expect of a tick, given the baseline. */
interface Expectation {
  readonly core: Words;
  section(tag: ListTag): Baseline;
}

function expect(baseline: State | null, tick: number): Expectation {
  const from = baseline ?? NOTHING;
  const age = baseline === null ? 0 : (tick - baseline.tick) >>> 0;
  const rate = from.settings.tickRate;
  const lists = toSections(from);
  return {
    core: CORE.toWords({ ...from, phase: (from.phase + age) % rate }),
    section: (tag) => ({
      records: sectionWords(tag, lists[tag]),
      blank: SECTION_KINDS[tag].blank,
      predictWord: tag === "MOVE" ? coasting(from.phase, rate, age) : unchanged,
      maxRecords: maxRecords(tag),
    }),
  };
}

function sectionWords<Tag extends ListTag>(tag: Tag, records: Lists[Tag]): Words[] {
  return records.map((record) => SECTION_KINDS[tag].toWords(record));
}

function writeContent(
  expectation: Expectation,
  { state, effects }: Snapshot,
  hash: number,
): Uint8Array {
  const bits = new BitWriter();
  const lists = toSections(state);
  bits.number(hash, 32);
  writeChanged(bits, expectation.core, CORE.toWords(state));
  for (const tag of LIST_TAGS) {
    writeEdits(bits, expectation.section(tag), sectionWords(tag, lists[tag]));
  }
  writeEffects(bits, state.tick, effects);
  return bits.finish();
}

function writeEffects(bits: BitWriter, tick: number, effects: readonly TickEffect[]): void {
  let reference: Words = { ...EFFECT.blank, key: [tick] };
  bits.list(effects, (effect) => {
    const words = EFFECT.toWords(effect);
    writeAdded(bits, reference, words);
    reference = words;
  });
}

function readEffects(bits: BitReader, tick: number): TickEffect[] {
  let words: Words = { ...EFFECT.blank, key: [tick] };
  const effects = bits.list(() => {
    words = readAdded(bits, words);
    return recordFrom(EFFECT, words);
  });
  ensure(effects.length <= MAX_SNAPSHOT_EFFECTS, "malformed");
  return effects;
}
