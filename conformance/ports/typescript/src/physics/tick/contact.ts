import { itemAt } from "../../lists.js";
import type { Manifold, ManifoldPoint } from "../geometry/manifold.js";
import type { CachedContact } from "../world.js";
import type { Actor } from "./actor.js";
import type { PiecePair } from "./pairs.js";
import { rowsOf, type Row, type Rows } from "./rows.js";
import { rollingRowOf, type RollingRow } from "./rolling.js";

/** A number for each of a contact's points. With one point, the second stays 0. */
export type PerPoint = [number, number];

/** When and how a pair meets. [physics.contacts] */
export interface Meeting extends PiecePair {
  time: number;
  manifold: Manifold;
  /** The pair's entry in the cache, if it touched in the last tick. */
  readonly cached: CachedContact | undefined;
}

export interface ContactPoint extends ManifoldPoint {
  /** Its place in a `PerPoint`. */
  readonly index: 0 | 1;
  readonly row: Row;
  /** At the start of the tick. [physics.start-gaps] */
  gap: number;
  /** How far it may close before it pushes, as a sum of speeds over substeps. [physics.room] */
  room: number;
  /** The overlap that is left to [physics.parting]. */
  excess: number;
}

/** A meeting, with the working values that the solver has for it. [physics.tick] */
export class Contact {
  readonly pieces: PiecePair;
  readonly cached: CachedContact | undefined;
  readonly a: Actor;
  readonly b: Actor;
  readonly time: number;
  /** As it is at `time`. */
  readonly manifold: Manifold;
  readonly rows: Rows;
  readonly rollingRow: RollingRow | null;
  readonly points: readonly ContactPoint[];
  colour = 0;

  /** The normal impulses of one substep, which the cache carries into the next tick. */
  impulses: PerPoint = [0, 0];
  friction = 0;
  rolling = 0;
  /** The normal impulses of a bounce, a shock or a parting. */
  totals: PerPoint = [0, 0];
  /** The opening speeds that the solver aims for. */
  readonly goals: PerPoint = [0, 0];
  readonly rigidGoals: PerPoint = [0, 0];

  /** How much of the tick is left at its bounce. */
  left = 0;
  /** By how much the last rigid pass changed its impulses. */
  jolt = 0;
  striking = false;
  /** It recalled an impulse from the cache. */
  loaded = false;
  bounced = false;
  pushed = false;

  constructor(meeting: Meeting, revision: number) {
    this.pieces = meeting;
    this.cached = meeting.cached;
    this.a = meeting.a.actor;
    this.b = meeting.b.actor;
    this.time = meeting.time;
    this.manifold = meeting.manifold;
    this.rows = rowsOf(meeting, revision);
    this.rollingRow = rollingRowOf(meeting);
    this.points = meeting.manifold.points.map(({ onA, gap, feature }, index) => ({
      onA,
      gap,
      feature,
      index: index === 0 ? 0 : 1,
      row: itemAt(this.rows.points, index),
      room: 0,
      excess: 0,
    }));
  }
}

export function isAny(amounts: Readonly<PerPoint>): boolean {
  return amounts[0] !== 0 || amounts[1] !== 0;
}
