/** The bytes and the hashes by which two machines compare their states. */

import { ensure } from "../errors.js";
import { xxhash32 } from "../math/hash.js";
import type { Random } from "../math/random.js";
import { LATEST_REVISION } from "../physics/settings.js";
import type { PhysicsEvent } from "../physics/world.js";
import {
  ByteReader,
  ByteWriter,
  decode,
  encode,
  int32,
  repeated,
  sized,
  struct,
  tag,
  uint16,
  uint32,
  via,
  type Codec,
} from "./bytes.js";
import * as codecs from "./codecs.js";
import { cachedJoint, character, geometry, joint } from "./shape-codecs.js";
import {
  fromSections,
  listTagsOf,
  makeLists,
  toSections,
  type Core,
  type Lists,
  type ListTag,
  type SectionRecords,
  type Sections,
} from "./sections.js";
import type { State } from "./state.js";

export interface EncodedSection {
  readonly tag: string;
  readonly content: Uint8Array;
}

const MAGIC = "ANST";
const FORMAT = 1;
const CHECKSUM_BYTES = 4;

const section = struct<EncodedSection>({ tag, content: sized(uint32) });

const random: Codec<Random> = via(
  struct({ s0: uint32, s1: uint32, s2: uint32, s3: uint32 }),
  ({ s0, s1, s2, s3 }): Random => [s0, s1, s2, s3],
  ([s0, s1, s2, s3]) => ({ s0, s1, s2, s3 }),
);

const core = struct<Core>({ tick: uint32, phase: int32, nextId: uint32, random });

type RecordCodecs = { readonly [Tag in ListTag]: Codec<SectionRecords[Tag]> };

/** `revision` decides which shapes can be read, and `solver` how long a pair is. [shapes.values] */
function recordCodecs(revision: number, solver: number): RecordCodecs {
  const body = codecs.bodyIn(revision);
  const isLong = revision > 1 && solver > 1;
  const contact = isLong ? codecs.longContact : codecs.shortContact;
  return {
    STAT: body,
    SLEP: body,
    SCON: contact,
    MOVE: body,
    CONT: contact,
    OVER: isLong ? codecs.longPair : codecs.shortPair,
    PLAY: codecs.player,
    VARS: codecs.value,
    GEOM: geometry,
    JOIN: joint,
    SJIM: cachedJoint,
    JIMP: cachedJoint,
    CHAR: character,
  };
}

/** [world.hash] */
export function hashState(state: State): number {
  return hashSections(encodeSections(state));
}

/** [world.event-hash] */
export function hashEvents(events: readonly PhysicsEvent[]): number {
  const output = new ByteWriter();
  for (const event of events) codecs.writeEvent(output, event);
  return xxhash32(output.finish());
}

/** [world.encoding] */
export function encodeState(state: State): Uint8Array {
  const sections = encodeSections(state);
  const output = new ByteWriter();
  writeHeader(output, MAGIC, FORMAT);
  output.bytes(joinSections(sections));
  uint32.write(output, hashSections(sections));
  return output.finish();
}

/** It refuses all that is newer than a solver revision. [world.decoding] [shapes.revision] */
export function decodeState(bytes: Uint8Array, revision = LATEST_REVISION): State {
  return fromSections(decodeSections(bytes, revision), revision);
}

/** Steps 1 to 4 of [world.decoding], which leave the limits unchecked. */
export function decodeSections(bytes: Uint8Array, revision: number): Sections {
  const sections = splitSections(bytes, revision);
  const contentOf = (wanted: string): Uint8Array =>
    sections.find((found) => found.tag === wanted)?.content ?? new Uint8Array();
  const CORE = decode(core, contentOf("CORE"));
  const SETS = decode(codecs.settings, contentOf("SETS"));
  const records = recordCodecs(revision, SETS.solver);
  return { CORE, SETS, ...makeLists((list) => decode(repeated(records[list]), contentOf(list))) };
}

/**
 * A section with no content is left out, so that adding a kind changes no older hash.
 * [world.encoding]
 */
export function joinSections(sections: readonly EncodedSection[]): Uint8Array {
  return encode(repeated(section), sections.filter(hasContent));
}

/** [world.encoding] */
export function writeHeader(output: ByteWriter, magic: string, format: number): void {
  tag.write(output, magic);
  uint16.write(output, format);
}

/** [world.decoding] */
export function readHeader(input: ByteReader, magic: string, format: number): void {
  ensure(tag.read(input) === magic, "malformed");
  ensure(uint16.read(input) === format, "unknown_version");
}

function hasContent({ content }: EncodedSection): boolean {
  return content.length > 0;
}

/** [world.sections] */
function encodeSections(state: State): EncodedSection[] {
  const sections = toSections(state);
  const { solver } = state.settings;
  const forms = recordCodecs(solver, solver);
  const encodeList = <Tag extends ListTag>(list: Tag, records: Lists[Tag]): EncodedSection => ({
    tag: list,
    content: encode(repeated(forms[list]), records),
  });
  return [
    { tag: "CORE", content: encode(core, sections.CORE) },
    { tag: "SETS", content: encode(codecs.settings, sections.SETS) },
    ...listTagsOf(solver).map((list) => encodeList(list, sections[list])),
  ];
}

/** [world.hash] */
function hashSections(sections: readonly EncodedSection[]): number {
  const output = new ByteWriter();
  for (const present of sections.filter(hasContent)) {
    tag.write(output, present.tag);
    uint32.write(output, xxhash32(present.content));
  }
  return xxhash32(output.finish());
}

/** [world.decoding] */
function splitSections(bytes: Uint8Array, revision: number): EncodedSection[] {
  const tags = ["CORE", "SETS", ...listTagsOf(revision)];
  const input = new ByteReader(bytes);
  readHeader(input, MAGIC, FORMAT);
  const sections: EncodedSection[] = [];
  let lastRank = -1;
  while (input.remaining > CHECKSUM_BYTES) {
    const next = section.read(input);
    const rank = tags.indexOf(next.tag);
    ensure(rank >= 0, "unknown_tag");
    ensure(hasContent(next) && rank > lastRank, "malformed");
    lastRank = rank;
    sections.push(next);
  }
  ensure(uint32.read(input) === hashSections(sections), "bad_checksum");
  return sections;
}
