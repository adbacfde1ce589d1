/** The table of actions on items. [rooms.transaction] */

import { itemAt } from "../../lists.js";
import type { Declarations } from "../declarations.js";
import { addItems, isEmpty, removeItems, stackLimit, stackOf, type Stack } from "./stacks.js";
import type { Action, Outcome, Step } from "./step.js";

interface ItemAction {
  /** Its fields other than `body` and `item`. `slots` stands for both `slot` and `toSlot`. */
  readonly uses: readonly ("toBody" | "slots" | "count")[];
  /** `from` and `to` are one list if the bodies are the same. A failure may leave them changed. */
  run(step: Step, from: Stack[], to: Stack[], room: Declarations): Outcome;
}

export const ITEM_ACTIONS: Record<Exclude<Action, "open" | "close">, ItemAction> = {
  add: {
    uses: ["count"],
    run: (step, from, _to, room) => (addItems(room, from, step) > 0 ? "no_room" : "done"),
  },
  remove: {
    uses: ["count"],
    run: (step, from) => (removeItems(from, step) > 0 ? "too_few" : "done"),
  },
  move: {
    uses: ["toBody", "slots"],
    run({ slot, toSlot, item }, from, to) {
      if (itemAt(from, slot).item !== item) return "too_few";
      [from[slot], to[toSlot]] = [itemAt(to, toSlot), itemAt(from, slot)];
      return "done";
    },
  },
  split: {
    uses: ["toBody", "slots", "count"],
    run(step, from, to) {
      const source = itemAt(from, step.slot);
      if (source.item !== step.item || source.count <= step.count) return "too_few";
      if (!isEmpty(itemAt(to, step.toSlot))) return "no_room";
      return shift(step, from, to, step.count);
    },
  },
  merge: {
    uses: ["toBody", "slots"],
    run(step, from, to, room) {
      const source = itemAt(from, step.slot);
      const target = itemAt(to, step.toSlot);
      const space = stackLimit(room, step.item) - target.count;
      if (source.item !== step.item) return "too_few";
      if (target.item !== step.item || space <= 0) return "no_room";
      return shift(step, from, to, Math.min(source.count, space));
    },
  },
  transfer: {
    uses: ["toBody", "count"],
    run(step, from, to, room) {
      if (removeItems(from, step) > 0) return "too_few";
      return addItems(room, to, step) > 0 ? "no_room" : "done";
    },
  },
};

function shift({ slot, toSlot, item }: Step, from: Stack[], to: Stack[], count: number): Outcome {
  from[slot] = stackOf(item, itemAt(from, slot).count - count);
  to[toSlot] = stackOf(item, itemAt(to, toSlot).count + count);
  return "done";
}
