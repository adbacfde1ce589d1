/** The variables in which items are stored. [rooms.slots] */

import type { Authority } from "../../games/authority.js";
import { times } from "../../lists.js";
import { clamp } from "../../math/integer.js";
import type { Variable } from "../../rollback/schema.js";
import { readValue } from "../../rollback/variables.js";
import type { State } from "../../world/state.js";
import { seenBy, type Declarations, type Visibility } from "../declarations.js";
import { EMPTY_STACK, stackLimit, stackOf, type Stack } from "./stacks.js";

const OPEN_BODIES = 4;

/** What a game with this many slots must declare, from its variable `first` on. */
export function slotVariables(slots: number): Variable[] {
  const open = times(OPEN_BODIES, (index) => `open_${String(index + 1)}`);
  const pairs = times(slots, (slot) => [`slot_${String(slot)}_item`, `slot_${String(slot)}_count`]);
  return [
    ...open.map((name): Variable => ({ name, scope: "player", initial: 0 })),
    ...["slots", ...pairs.flat()].map((name): Variable => ({ name, scope: "body", initial: 0 })),
  ];
}

export function slotAudiences(slots: number, first: number): Visibility[] {
  return slotVariables(slots).flatMap(({ scope }, index) =>
    seenBy(scope === "player" ? "owner" : "opener", "variable", [first + index]),
  );
}

/** It is 0 for a body that does not exist. */
export function readSlotCount(room: Declarations, state: State, body: number): number {
  const stored = readValue(state, { scope: "body", holder: body, variable: countVariable(room) });
  return clamp(stored, 0, room.slots);
}

export function writeSlotCount(
  room: Declarations,
  authority: Authority,
  body: number,
  count: number,
): void {
  if (room.slots !== 0) write(authority, countVariable(room), body, count);
}

/** One stack for each slot that the body has. */
export function readStacks(room: Declarations, state: State, body: number): Stack[] {
  const read = (variable: number): number =>
    readValue(state, { scope: "body", holder: body, variable });
  return times(readSlotCount(room, state, body), (slot) => {
    const item = read(itemVariable(room, slot));
    return stackLimit(room, item) > 0
      ? stackOf(item, read(itemVariable(room, slot) + 1))
      : EMPTY_STACK;
  });
}

/** A slot that already reads as its new stack is left as it is. */
export function writeStacks(
  room: Declarations,
  authority: Authority,
  body: number,
  stacks: readonly Stack[],
): void {
  for (const [slot, old] of readStacks(room, authority.match.state, body).entries()) {
    const { item, count } = stacks[slot] ?? EMPTY_STACK;
    if (item === old.item && count === old.count) continue;
    write(authority, itemVariable(room, slot), body, item);
    write(authority, itemVariable(room, slot) + 1, body, count);
  }
}

/** The id in each of a player's variables for open bodies, or 0. */
export function readOpenBodies(room: Declarations, state: State, seat: number): number[] {
  return times(
    room.slots === 0 ? 0 : OPEN_BODIES,
    (index) =>
      readValue(state, { scope: "player", holder: seat, variable: room.first + index }) >>> 0,
  );
}

export function writeOpenBodies(
  room: Declarations,
  authority: Authority,
  seat: number,
  ids: readonly number[],
): void {
  for (const [index, id] of ids.entries()) write(authority, room.first + index, seat, id | 0);
}

function countVariable({ first }: Declarations): number {
  return first + OPEN_BODIES;
}

/** The slot's count is in the next variable. */
function itemVariable(room: Declarations, slot: number): number {
  return countVariable(room) + 1 + 2 * slot;
}

function write(authority: Authority, variable: number, holder: number, value: number): void {
  if (authority.match.get(variable, holder) === value) return;
  authority.give({ kind: "set_variable", variable, holder, value });
}
