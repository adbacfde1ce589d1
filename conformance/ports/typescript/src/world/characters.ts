/** [character.commands] */

import { ensure } from "../errors.js";
import { putSorted } from "../lists.js";
import { add, equal, ZERO } from "../math/vector.js";
import type { Body } from "../physics/body.js";
import {
  areLegalCharacterSettings,
  DEFAULT_CHARACTER,
  findCharacter,
  NO_SURFACE,
  type CharacterSettings,
} from "../physics/character/character.js";
import { limitSpeed } from "../physics/speed.js";
import { named, put } from "./bodies.js";
import { ensureRevision2, type State } from "./state.js";

export function setCharacter(state: State, id: number, settings: CharacterSettings): void {
  ensureRevision2(state);
  const body = named(state, id);
  ensure(body.type === "dynamic", "not_dynamic");
  ensure(areLegalCharacterSettings(settings), "out_of_range");
  put(state, withoutRotation(body));

  const old = findCharacter(state.characters, id);
  const record = old !== undefined && equal(old.settings.up, settings.up) ? old : DEFAULT_CHARACTER;
  const characters = [...state.characters];
  putSorted(characters, (other) => other.body - id, { ...record, body: id, settings });
  state.characters = characters;
}

export function removeCharacter(state: State, id: number): void {
  ensureRevision2(state);
  put(state, named(state, id));
  state.characters = state.characters.filter(({ body }) => body !== id);
}

/** A character that drops through its floor keeps that floor's velocity. */
export function leaveFloor(state: State, id: number): void {
  const record = findCharacter(state.characters, id);
  if (record === undefined) return;
  const body = named(state, id);
  put(state, {
    ...body,
    velocity: limitSpeed(add(body.velocity, record.floorVelocity), body.maxSpeed),
  });
  const falling = { ...record, floor: NO_SURFACE, floorVelocity: ZERO };
  state.characters = state.characters.map((other) => (other === record ? falling : other));
}

export function withoutRotation(body: Body): Body {
  return { ...body, lockRotation: true, spin: 0, rimAcceleration: 0 };
}
