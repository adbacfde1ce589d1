/** A state cut up so that the parts which seldom change lie together. [world.sections] */

import { ensure } from "../errors.js";
import type { Random } from "../math/random.js";
import { compareIds, isMover, type Body } from "../physics/body.js";
import type { Character } from "../physics/character/character.js";
import type { Geometry } from "../physics/colliders/geometry.js";
import { compareCachedJoints, type CachedJoint, type Joint } from "../physics/joints/joint.js";
import type { Settings } from "../physics/settings.js";
import { compareContacts, findBody, type CachedContact, type Pair } from "../physics/world.js";
import { isLegalState } from "./legal.js";
import type { Player, State, Value } from "./state.js";

export interface Core {
  readonly tick: number;
  readonly phase: number;
  readonly nextId: number;
  readonly random: Random;
}

/** What each of the sections that are lists is a list of. */
export interface SectionRecords {
  /** Static bodies. */
  STAT: Body;
  /** Sleepers. */
  SLEP: Body;
  /** Contacts whose b is a sleeper. */
  SCON: CachedContact;
  /** Movers that are awake. */
  MOVE: Body;
  /** Other contacts. */
  CONT: CachedContact;
  OVER: Pair;
  PLAY: Player;
  VARS: Value;
  /** This and the rest are only in revision 2. [shapes.sections] */
  GEOM: Geometry;
  JOIN: Joint;
  /** The cache of the joints whose b is a sleeper. [joints.state] */
  SJIM: CachedJoint;
  /** That of the other joints. */
  JIMP: CachedJoint;
  CHAR: Character;
}

export type ListTag = keyof SectionRecords;
export type Lists = { readonly [Tag in ListTag]: readonly SectionRecords[Tag][] };

export interface Sections extends Lists {
  readonly CORE: Core;
  readonly SETS: Settings;
}

const FIRST_TAGS = ["STAT", "SLEP", "SCON", "MOVE", "CONT", "OVER", "PLAY", "VARS"] as const;
const LIST_TAGS = [...FIRST_TAGS, "GEOM", "JOIN", "SJIM", "JIMP", "CHAR"] as const;

/** The lists that a solver revision has, in their order. */
export function listTagsOf(revision: number): readonly ListTag[] {
  return revision > 1 ? LIST_TAGS : FIRST_TAGS;
}

/** Makes each of the lists, in their order. */
export function makeLists(
  make: <Tag extends ListTag>(tag: Tag) => readonly SectionRecords[Tag][],
): Lists {
  return Object.fromEntries(LIST_TAGS.map((tag) => [tag, make(tag)])) as Lists;
}

export function toSections(state: State): Sections {
  const { tick, phase, nextId, random, bodies, contacts, jointCache } = state;
  const sleeps = (id: number): boolean => findBody(state, id)?.asleep === true;
  return {
    CORE: { tick, phase, nextId, random },
    SETS: state.settings,
    STAT: bodies.filter((body) => body.type === "static"),
    SLEP: bodies.filter((body) => body.asleep),
    SCON: contacts.filter(({ pair }) => sleeps(pair.b)),
    MOVE: bodies.filter((body) => isMover(body) && !body.asleep),
    CONT: contacts.filter(({ pair }) => !sleeps(pair.b)),
    OVER: state.overlaps,
    PLAY: state.players,
    VARS: state.values,
    GEOM: state.geometries,
    JOIN: state.joints,
    SJIM: jointCache.filter(({ key }) => sleeps(key.b)),
    JIMP: jointCache.filter(({ key }) => !sleeps(key.b)),
    CHAR: state.characters,
  };
}

/** Step 5 of [world.decoding]. It refuses a state whose solver is newer than `revision`. */
export function fromSections(sections: Sections, revision: number): State {
  ensure(sections.SETS.solver <= revision, "out_of_range");
  const state: State = {
    ...sections.CORE,
    settings: sections.SETS,
    bodies: [...sections.STAT, ...sections.SLEP, ...sections.MOVE].sort(compareIds),
    contacts: [...sections.SCON, ...sections.CONT].sort(compareContacts),
    overlaps: sections.OVER,
    players: [...sections.PLAY],
    values: [...sections.VARS],
    geometries: sections.GEOM,
    joints: [...sections.JOIN],
    jointCache: [...sections.SJIM, ...sections.JIMP].sort(compareCachedJoints),
    characters: sections.CHAR,
  };
  ensure(isLegalState(state) && hasSameRecords(sections, toSections(state)), "out_of_range");
  return state;
}

/** False if a record was in the wrong section, or out of order. */
function hasSameRecords(given: Lists, proper: Lists): boolean {
  return LIST_TAGS.every((tag) =>
    given[tag].every((record, index) => record === proper[tag][index]),
  );
}
