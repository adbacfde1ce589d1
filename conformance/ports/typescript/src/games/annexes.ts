/** Four variants of parlour, which hide other things. [rooms.annexes] */

import { sameNumbers } from "../lists.js";
import { remFloor } from "../math/integer.js";
import type { Declarations } from "../rooms/declarations.js";
import type { RoomGame, RoomLogic } from "../rooms/game.js";
import type { Authority } from "./authority.js";
import { makeParlour, PARLOUR_ROOM, parlourLogic, Variable } from "./parlour.js";

const Call = { buildLevel: 1, entered: 2, roundBegan: 3, message: 4, tick: 5, leaving: 6 };

const forEveryone = PARLOUR_ROOM.seen.filter(({ audience }) => audience === "everyone");
const noBlueprints = PARLOUR_ROOM.seen.filter(({ subject }) => subject !== "blueprint");

export const ANNEXES: readonly RoomGame[] = [
  annex("porch", { radius: 0, margin: 0, reach: 0, slots: 0, first: 0, seen: forEveryone }),
  annex("attic", { radius: 0, slots: 1, seen: noBlueprints }),
  annex("landing", { radius: 0 }),
  annex("cellar", { radius: 20_000, seen: noBlueprints }),
];

function annex(name: string, changes: Partial<Declarations>): RoomGame {
  const room = { ...PARLOUR_ROOM, ...changes };
  return makeParlour(name, room, annexLogic(room));
}

function annexLogic(room: Declarations): RoomLogic {
  const parlour = parlourLogic(room);
  return {
    admit: (profile) => (sameNumbers(profile.bytes, [1]) ? "defer" : parlour.admit(profile)),
    buildLevel(authority, level) {
      record(authority, Call.buildLevel);
      parlour.buildLevel(authority, level);
    },
    entered(authority, member) {
      record(authority, Call.entered);
      parlour.entered(authority, member);
    },
    roundBegan(authority) {
      record(authority, Call.roundBegan);
    },
    message(authority, message) {
      record(authority, Call.message);
      return parlour.message(authority, message);
    },
    tick(authority) {
      record(authority, Call.tick);
    },
    leaving(authority) {
      record(authority, Call.leaving);
    },
  };
}

/** `code` depends on the order of the room's calls, so the state's hash checks that order. */
function record(authority: Authority, call: number): void {
  const value = remFloor(7 * authority.match.get(Variable.code) + call, 1_000_003);
  authority.give({ kind: "set_variable", variable: Variable.code, holder: 0, value });
}
