/** The game that the vectors of rooms play: drill with a room. [rooms.parlour] */

import { sameNumbers } from "../lists.js";
import { vector, ZERO, type Vector } from "../math/vector.js";
import { makeBody } from "../physics/body.js";
import { circle } from "../physics/shape.js";
import { numbered } from "../rollback/schema.js";
import { readValue } from "../rollback/variables.js";
import { seenBy, withRoom, type Declarations, type MessageType } from "../rooms/declarations.js";
import type { Admitted, RoomGame, RoomLogic } from "../rooms/game.js";
import type { Viewer } from "../rooms/interest.js";
import { slotAudiences, slotVariables, writeSlotCount } from "../rooms/inventory/slots.js";
import type { Profile } from "../rooms/protocol/packets.js";
import { utf8 } from "../world/bytes.js";
import type { State } from "../world/state.js";
import { DRILL } from "./drill.js";

const SLOTS = 3;

const blueprints = [
  ...DRILL.schema.blueprints,
  { name: "crate", when: "by_command", body: makeBody(circle(5000), { type: "static" }) },
  { name: "trap", when: "by_command", body: makeBody(circle(5000)) },
  { name: "mine", when: "by_command", body: makeBody(circle(5000)) },
  { name: "spy", when: "by_command", body: makeBody(circle(5000)) },
] as const;

/** The variables of the slots follow these. */
const variables = [
  ...DRILL.schema.variables,
  { name: "code", scope: "world", initial: 0 },
  { name: "hat", scope: "player", initial: 0 },
] as const;

const effects = [...DRILL.schema.effects, "bell", "whisper", "rustle"] as const;

const messages = [
  {
    name: "say",
    sender: "anyone",
    delivery: "reliable",
    runsLocally: true,
    perSecond: 2,
    fields: [{ name: "words", type: "text", low: 1, high: 20 }],
  },
  {
    name: "point",
    sender: "anyone",
    delivery: "ordered",
    runsLocally: false,
    perSecond: 30,
    fields: [
      { name: "x", type: "integer", low: -5, high: 5 },
      { name: "at", type: "moment", low: 0, high: 0 },
    ],
  },
  {
    name: "wave",
    sender: "anyone",
    delivery: "unreliable",
    runsLocally: false,
    perSecond: 1,
    fields: [{ name: "data", type: "bytes", low: 0, high: 4 }],
  },
  {
    name: "notice",
    sender: "server",
    delivery: "reliable",
    runsLocally: false,
    perSecond: 1,
    fields: [{ name: "who", type: "identity", low: 0, high: 0 }],
  },
] as const satisfies MessageType[];

const Blueprint = numbered(blueprints, 1);
export const Variable = numbered(variables);
const Effect = numbered(effects);
const Message = numbered(messages);

export const PARLOUR_ROOM: Declarations = {
  radius: 100_000,
  margin: 20_000,
  reach: 30_000,
  slots: SLOTS,
  first: variables.length,
  seen: [
    ...seenBy("everyone", "blueprint", [Blueprint.post]),
    ...seenBy("everyone", "effect", [Effect.bell]),
    ...seenBy("owner", "blueprint", [Blueprint.mine]),
    ...seenBy("owner", "variable", [Variable.cooldown, Variable.life]),
    ...seenBy("owner", "effect", [Effect.whisper]),
    ...seenBy("server", "blueprint", [Blueprint.trap]),
    ...seenBy("server", "variable", [Variable.code]),
    ...seenBy("custom", "blueprint", [Blueprint.spy]),
    ...seenBy("custom", "effect", [Effect.rustle]),
    ...slotAudiences(SLOTS, variables.length),
  ],
  choices: [{ variable: Variable.hat, options: 3 }],
  messages,
  items: [
    { name: "coin", stack: 10 },
    { name: "sword", stack: 1 },
  ],
};

export const PARLOUR = makeParlour("parlour", PARLOUR_ROOM, parlourLogic(PARLOUR_ROOM));

/** Parlour, or one of its variants. */
export function makeParlour(name: string, room: Declarations, roomLogic: RoomLogic): RoomGame {
  const lists = { blueprints, effects, variables: [...variables, ...slotVariables(SLOTS)] };
  return {
    schema: withRoom({ ...DRILL.schema, name, ...lists }, room),
    rules: DRILL.rules,
    room,
    roomLogic,
    showsBody: isNoticed,
    showsEffect: isNoticed,
  };
}

/** [identities.join] */
function vouchFor({ identity, name, bytes }: Profile): Admitted {
  return { identity, name, isVouched: sameNumbers(bytes, [2]) };
}

export function parlourLogic(
  room: Declarations,
): Required<Pick<RoomLogic, "admit" | "message" | "entered" | "buildLevel">> {
  return {
    admit: (profile) => (sameNumbers(profile.bytes, [0]) ? "deny" : vouchFor(profile)),

    message(_authority, { number, values: [words] }) {
      return !(
        number === Message.say &&
        words?.kind === "text" &&
        sameNumbers(words.value, utf8("no"))
      );
    },

    entered(authority, { seat }) {
      writeSlotCount(room, authority, authority.match.bodyOf(seat)?.id ?? 0, room.slots);
    },

    buildLevel(authority, level) {
      const id = authority.match.state.nextId;
      const crate = { blueprint: Blueprint.crate, owner: 0, angle: 0, velocity: ZERO };
      const position = vector(20_000 * level, 20_000);
      if (authority.give({ kind: "spawn_blueprint", ...crate, position }))
        writeSlotCount(room, authority, id, room.slots);
    },
  };
}

/** For a `spy` or a `rustle`. */
function isNoticed(
  state: State,
  { seat }: Viewer,
  { position }: { position: Vector },
  isNear: boolean,
): boolean {
  const hat = readValue(state, { scope: "player", holder: seat, variable: Variable.hat });
  return position.x < 0 || (isNear && hat === 1);
}
