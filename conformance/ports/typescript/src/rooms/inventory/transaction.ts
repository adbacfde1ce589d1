/** Steps that all take effect, or none of them. [rooms.transaction] */

import type { Authority } from "../../games/authority.js";
import { inRange } from "../../math/integer.js";
import type { Declarations } from "../declarations.js";
import { ITEM_ACTIONS } from "./actions.js";
import { readStacks, writeStacks } from "./slots.js";
import { stackLimit, type Stack } from "./stacks.js";
import { MAX_STEPS, type Outcome, type Result, type Step } from "./step.js";

/** What differs between the game's own transaction and a player's request. */
export interface Access {
  mayUse(body: number): boolean;
  open(body: number): Outcome;
  close(body: number): Outcome;
}

const GAME_ACCESS: Access = { mayUse: () => true, open: () => "invalid", close: () => "invalid" };

/** The steps work on copies of the slots, which are written back only if no step fails. */
export function transact(
  room: Declarations,
  authority: Authority,
  steps: readonly Step[],
  access = GAME_ACCESS,
): Result {
  if (!inRange(steps.length, 1, MAX_STEPS)) return { outcome: "invalid", step: 0 };
  const copies = new Map<number, Stack[]>();
  const slotsOf = (body: number): Stack[] => {
    if (!access.mayUse(body)) return [];
    const slots = copies.get(body) ?? readStacks(room, authority.match.state, body);
    copies.set(body, slots);
    return slots;
  };
  for (const [index, step] of steps.entries()) {
    const outcome = runStep(room, step, access, slotsOf);
    if (outcome !== "done") return { outcome, step: index };
  }
  for (const [body, slots] of copies) writeStacks(room, authority, body, slots);
  return { outcome: "done", step: 0 };
}

function runStep(
  room: Declarations,
  step: Step,
  access: Access,
  slotsOf: (body: number) => Stack[],
): Outcome {
  if (step.action === "open" || step.action === "close") return access[step.action](step.body);
  const action = ITEM_ACTIONS[step.action];
  const from = slotsOf(step.body);
  const to = action.uses.includes("toBody") ? slotsOf(step.toBody) : from;
  if (from.length === 0 || to.length === 0) return "no_access";
  const isInvalid =
    stackLimit(room, step.item) === 0 ||
    (action.uses.includes("count") && step.count < 1) ||
    (action.uses.includes("slots") && !areTwoSlots(step, from, to));
  return isInvalid ? "invalid" : action.run(step, from, to, room);
}

function areTwoSlots({ slot, toSlot }: Step, from: Stack[], to: Stack[]): boolean {
  return slot < from.length && toSlot < to.length && (from !== to || slot !== toSlot);
}
