/** A section of a state, as edits to that of the baseline. [wire.lists] */

import { ensure, fail } from "../errors.js";
import type { BitReader, BitWriter } from "../rollback/bits.js";
import { readSkip, writeSkip } from "./numbers.js";
import {
  compareKeys,
  readAdded,
  readChanged,
  sameFields,
  writeAdded,
  writeChanged,
  type WordPredictor,
  type Words,
} from "./words.js";

/** What both sides know of a section beforehand. */
export interface Baseline {
  readonly records: readonly Words[];
  readonly blank: Words;
  readonly predictWord: (old: Words) => WordPredictor;
  /** No edit may add to a section that already has this many records. */
  readonly maxRecords: number;
}

type EditKind = "change" | "add" | "remove";

type Edit =
  | { readonly kind: "keep" }
  | { readonly kind: "remove" }
  | { readonly kind: "change"; readonly old: Words; readonly words: Words }
  | { readonly kind: "add"; readonly reference: Words; readonly words: Words };

export function writeEdits(bits: BitWriter, baseline: Baseline, records: readonly Words[]): void {
  let kept = 0;
  for (const edit of findEdits(baseline, records)) {
    if (edit.kind === "keep") {
      kept++;
      continue;
    }
    bits.flag(true);
    writeSkip(bits, kept);
    kept = 0;
    writeKind(bits, edit.kind);
    if (edit.kind === "add") writeAdded(bits, edit.reference, edit.words);
    if (edit.kind === "change") {
      writeChanged(bits, edit.old, edit.words, baseline.predictWord(edit.old));
    }
  }
  bits.flag(false);
}

export function readEdits(bits: BitReader, baseline: Baseline): Words[] {
  const records: Words[] = [];
  let used = 0;
  const nextOld = (): Words => baseline.records[used++] ?? fail("malformed");
  while (bits.flag()) {
    for (let kept = readSkip(bits); kept > 0; kept--) records.push(expected(baseline, nextOld()));
    const kind = readKind(bits);
    if (kind === "add") {
      ensure(records.length < baseline.maxRecords, "malformed");
      records.push(readAdded(bits, records.at(-1) ?? baseline.blank));
    } else {
      const old = nextOld();
      if (kind === "change") records.push(readChanged(bits, old, baseline.predictWord(old)));
    }
  }
  return records.concat(baseline.records.slice(used).map((old) => expected(baseline, old)));
}

function writeKind(bits: BitWriter, kind: EditKind): void {
  if (!bits.flag(kind === "change")) bits.flag(kind === "add");
}

function readKind(bits: BitReader): EditKind {
  if (bits.flag()) return "change";
  return bits.flag() ? "add" : "remove";
}

/** The record that needs no edit: each word is just what is forecast for it. */
function expected(baseline: Baseline, old: Words): Words {
  const predictWord = baseline.predictWord(old);
  const often: number[] = [];
  while (often.length < old.often.length) often.push(predictWord(often));
  return { ...old, often };
}

/** Walks the two lists together, in the order of their keys. */
function* findEdits(baseline: Baseline, records: readonly Words[]): Generator<Edit> {
  let used = 0;
  let reference = baseline.blank;
  for (const words of records) {
    let old = baseline.records[used];
    for (; old !== undefined && compareKeys(old, words) < 0; old = baseline.records[++used]) {
      yield { kind: "remove" };
    }
    if (old === undefined || compareKeys(old, words) > 0) {
      yield { kind: "add", reference, words };
    } else {
      used++;
      const isExpected = sameFields(expected(baseline, old), words);
      yield isExpected ? { kind: "keep" } : { kind: "change", old, words };
    }
    reference = words;
  }
  for (; used < baseline.records.length; used++) yield { kind: "remove" };
}
