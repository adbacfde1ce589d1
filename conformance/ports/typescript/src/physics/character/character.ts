/** Characters as the state holds them. [character.record] */

import { findSorted } from "../../lists.js";
import { ONE } from "../../math/fixed.js";
import { inRange } from "../../math/integer.js";
import { isZero, largest, vector, ZERO, type Vector } from "../../math/vector.js";
import { isLegalAxis, isUpTo, MAX_FORCE } from "../joints/limits.js";
import { MAX_SPEED } from "../speed.js";

/** [character.settings] */
export interface CharacterSettings {
  /** (0, 0) for a game that is seen from above. */
  readonly up: Vector;
  /** The angle of the steepest floor. */
  readonly maxSlope: number;
  /** How far down it follows a floor. */
  readonly snapLength: number;
  readonly stepHeight: number;
  readonly pushForce: bigint;
}

/** A `body` of 0 means that there is no such surface. */
export interface Surface {
  readonly body: number;
  readonly collider: number;
  readonly normal: Vector;
}

export interface Character {
  readonly body: number;
  /** While it has a floor, its body's velocity is relative to that floor. */
  readonly floor: Surface;
  readonly wall: Surface;
  readonly ceiling: Surface;
  readonly floorVelocity: Vector;
  readonly settings: CharacterSettings;
}

/** The working values of a character that is walking in a tick. */
export interface Walker {
  record: Character;
  /** Relative to its floor. */
  ownVelocity: Vector;
}

/** The gap that a character keeps to every surface. [character.contacts] */
export const SKIN = 20;
/** A character that rises faster than this has left its floor. */
export const LIFT_OFF_SPEED = 100;

export const NO_SURFACE: Surface = { body: 0, collider: 0, normal: ZERO };

export const DEFAULT_CHARACTER_SETTINGS: CharacterSettings = {
  up: vector(0, -ONE),
  maxSlope: 536_870_912,
  snapLength: 2000,
  stepHeight: 0,
  pushForce: 5_000_000n,
};

export const DEFAULT_CHARACTER: Character = {
  body: 0,
  floor: NO_SURFACE,
  wall: NO_SURFACE,
  ceiling: NO_SURFACE,
  floorVelocity: ZERO,
  settings: DEFAULT_CHARACTER_SETTINGS,
};

export function findCharacter(characters: readonly Character[], id: number): Character | undefined {
  return findSorted(characters, ({ body }) => body - id);
}

/** [character.settings] */
export function areLegalCharacterSettings(settings: CharacterSettings): boolean {
  return (
    (isZero(settings.up) || isLegalAxis(settings.up)) &&
    inRange(settings.maxSlope, 0, 1_014_089_500) &&
    inRange(settings.snapLength, 0, 500_000) &&
    inRange(settings.stepHeight, 0, 500_000) &&
    isUpTo(settings.pushForce, MAX_FORCE)
  );
}

export function isLegalCharacter({
  floor,
  wall,
  ceiling,
  floorVelocity,
  settings,
}: Character): boolean {
  return (
    areLegalCharacterSettings(settings) &&
    [floor, wall, ceiling].every(({ normal }) => largest(normal) <= ONE + 1024) &&
    largest(floorVelocity) <= MAX_SPEED
  );
}
