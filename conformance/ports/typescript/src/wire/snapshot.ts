/** A state and its recent effects, written against an earlier state. [wire.snapshot] */

import { ensure } from "../errors.js";
import { DEFAULT_SETTINGS, LATEST_REVISION } from "../physics/settings.js";
import { namesFirstPieces, type CachedContact } from "../physics/world.js";
import { BitReader, BitWriter, ensureCanonical } from "../rollback/bits.js";
import type { TickEffect } from "../rollback/effect.js";
import { hashState } from "../world/encoding.js";
import {
  fromSections,
  listTagsOf,
  makeLists,
  toSections,
  type Lists,
  type SectionRecords,
} from "../world/sections.js";
import { createState, type State } from "../world/state.js";
import { coasting } from "./coasting.js";
import { readEdits, writeEdits, type Baseline } from "./edits.js";
import { readGeometryEdits, writeGeometryEdits } from "./geometry-edits.js";
import {
  CORE,
  EFFECT,
  maxRecords,
  sectionKinds,
  type SectionKinds,
  type WordTag,
} from "./records.js";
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

/** It refuses all that is newer than a solver revision. [shapes.revision] */
export function readSnapshot(
  baseline: State | null,
  tick: number,
  content: Uint8Array,
  revision = LATEST_REVISION,
): Snapshot {
  const { snapshot, hash } = readUnverified(baseline, tick, content, revision);
  ensure(hashState(snapshot.state) === hash, "desync");
  return snapshot;
}

/** All of `readSnapshot` but its last check. It also gives the hash that the state should have. */
export function readUnverified(
  baseline: State | null,
  tick: number,
  content: Uint8Array,
  revision = LATEST_REVISION,
): { snapshot: Snapshot; hash: number } {
  const expectation = expect(baseline, tick);
  const bits = new BitReader(content);
  const hash = bits.number(32);
  const { settings, ...core } = recordFrom(CORE, readChanged(bits, expectation.core));
  const { lists, effects } = readLists(bits, expectation, revision, settings.solver);

  const state = fromSections({ CORE: { tick, ...core }, SETS: settings, ...lists }, revision);
  ensureCanonical(content, writeContent(expectation, { state, effects }, hash));
  return { snapshot: { state, effects }, hash };
}

/** What both sides expect of a tick, given the baseline. */
interface Expectation {
  readonly tick: number;
  readonly core: Words;
  readonly lists: Lists;
  section(kinds: SectionKinds, tag: WordTag): Baseline;
}

/** The sections that come before the effects, and those after the geometries. [shapes.snapshot] */
const EARLY_TAGS = listTagsOf(1).filter((tag) => tag !== "GEOM");
const LATE_TAGS = ["JOIN", "SJIM", "JIMP", "CHAR"] as const;

function expect(baseline: State | null, tick: number): Expectation {
  const from = baseline ?? NOTHING;
  const age = baseline === null ? 0 : (tick - baseline.tick) >>> 0;
  const rate = from.settings.tickRate;
  const lists = toSections(from);
  return {
    tick,
    core: CORE.toWords({ ...from, phase: (from.phase + age) % rate }),
    lists,
    section: (kinds, tag) => ({
      records: sectionWords(kinds, tag, lists[tag]),
      blank: kinds[tag].blank,
      predictWord: tag === "MOVE" ? coasting(from.phase, rate, age) : unchanged,
      maxRecords: maxRecords(tag),
    }),
  };
}

function sectionWords<Tag extends WordTag>(
  kinds: SectionKinds,
  tag: Tag,
  records: Lists[Tag],
): Words[] {
  return records.map((record) => kinds[tag].toWords(record));
}

function readLists(
  bits: BitReader,
  expectation: Expectation,
  revision: number,
  solver: number,
): { lists: Lists; effects: TickEffect[] } {
  const kinds = sectionKinds(revision, solver);
  const lists = makeLists(() => []);
  const unfit: WordTag[] = [];
  const read = <Tag extends WordTag>(tag: Tag): SectionRecords[Tag][] => {
    const section = expectation.section(kinds, tag);
    const records = readEdits(bits, section);
    if (solver === 1 && keepsAny(section, records, withAddedFields(expectation.lists, tag)))
      unfit.push(tag);
    return records.map((words) => recordFrom(kinds[tag], words));
  };
  for (const tag of EARLY_TAGS) Object.assign(lists, { [tag]: read(tag) });
  const effects = readEffects(bits, expectation.tick);
  if (revision > 1 && solver > 1) {
    Object.assign(lists, { GEOM: readGeometryEdits(bits, expectation.lists.GEOM) });
    for (const tag of LATE_TAGS) Object.assign(lists, { [tag]: read(tag) });
  }
  // Revision 1 has no words for the added fields, so a record keeps the baseline's. [shapes.world]
  ensure(unfit.length === 0, "out_of_range");
  return { lists, effects };
}

/** For each contact or overlap of a section, whether it uses a field that revision 2 adds. */
function withAddedFields(lists: Lists, tag: WordTag): boolean[] {
  const uses = ({ pair, rolling }: CachedContact): boolean =>
    rolling !== 0 || !namesFirstPieces(pair);
  if (tag === "SCON" || tag === "CONT") return lists[tag].map(uses);
  return tag === "OVER" ? lists.OVER.map((pair) => !namesFirstPieces(pair)) : [];
}

/** Whether edits kept or changed a marked record. Such a record shares its `key` with the old one. */
function keepsAny(
  baseline: Baseline,
  records: readonly Words[],
  marks: readonly boolean[],
): boolean {
  if (!marks.includes(true)) return false;
  const keys = new Set(records.map(({ key }) => key));
  return baseline.records.some(({ key }, index) => marks[index] === true && keys.has(key));
}

function writeContent(
  expectation: Expectation,
  { state, effects }: Snapshot,
  hash: number,
): Uint8Array {
  const bits = new BitWriter();
  const lists = toSections(state);
  const { solver } = state.settings;
  const kinds = sectionKinds(solver, solver);
  const write = (tag: WordTag): void => {
    writeEdits(bits, expectation.section(kinds, tag), sectionWords(kinds, tag, lists[tag]));
  };
  bits.number(hash, 32);
  writeChanged(bits, expectation.core, CORE.toWords(state));
  EARLY_TAGS.forEach(write);
  writeEffects(bits, state.tick, effects);
  if (solver > 1) {
    writeGeometryEdits(bits, expectation.lists.GEOM, state.geometries);
    LATE_TAGS.forEach(write);
  }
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
