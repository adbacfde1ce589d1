/** The rooms layer's operations on packets, on letters and on the room itself. */

import { fail } from "../../errors.js";
import { decodeLetter, encodeLetter } from "../../rooms/protocol/letters.js";
import { decodeRoomPacket, encodeRoomPacket } from "../../rooms/protocol/packets.js";
import { readValues, writeValues } from "../../rooms/protocol/values.js";
import type { RoomSettings } from "../../rooms/server/room.js";
import { roomGame } from "../catalogue.js";
import type { Endpoint } from "../endpoints.js";
import { state } from "../forms/rollback.js";
import { letter, moment, profile, rewound, roomPacket, steps, values } from "../forms/rooms.js";
import { anything, boolean, bytes, decimal, integer, nothing, record, string } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import { RoomClientEndpoint, RoomServerEndpoint } from "../room-endpoints.js";
import { terms } from "./net.js";

/** As a level, it stands for the lobby. */
const LOBBY_LEVEL = -1;

const settings = record<RoomSettings>({
  lobby: boolean,
  late: boolean,
  graceMs: integer,
  spectators: integer,
});

export const LETTER_OPERATIONS: Operations = {
  "rooms.encode": operation([roomPacket], bytes, encodeRoomPacket),
  "rooms.decode": operation([bytes], roomPacket, decodeRoomPacket),
  "rooms.write_letter": operation([letter], bytes, encodeLetter),
  "rooms.read_letter": operation([bytes], letter, decodeLetter),
  "rooms.write_values": operation([roomGame, integer, values], bytes, ({ room }, number, given) =>
    writeValues(room, number, given),
  ),
  "rooms.read_values": operation([roomGame, integer, bytes], values, ({ room }, number, given) =>
    readValues(room, number, given),
  ),
};

export function roomOperations(endpoints: Handles<Endpoint>): Operations {
  const servers = endpoints.ofClass(RoomServerEndpoint);
  const clients = endpoints.ofClass(RoomClientEndpoint);
  const sides = {
    read(json: unknown): RoomServerEndpoint | RoomClientEndpoint {
      return (endpoints.read(json) instanceof RoomServerEndpoint ? servers : clients).read(json);
    },
  };
  return {
    "rooms.server": operation(
      [string, roomGame, state, terms, settings, integer],
      nothing,
      (handle, game, start, { challenge, ...sending }, chosen, now) => {
        const match = { game, state: start, secretSeed: 0n, ...sending };
        endpoints.bind(handle, new RoomServerEndpoint(match, chosen, challenge, now));
      },
    ),
    "rooms.client": operation([string, roomGame, profile, integer], nothing, (handle, ...rest) => {
      endpoints.bind(handle, new RoomClientEndpoint(...rest));
    }),
    "rooms.start_round": operation(
      [servers, integer, integer],
      nothing,
      ({ room }, level, delay) => {
        if (level === LOBBY_LEVEL) room.returnToLobby(delay);
        else room.startRound(level, delay);
      },
    ),
    "rooms.kick": operation([servers, decimal], nothing, ({ room }, identity) => {
      room.kick(identity);
    }),
    "rooms.watch": operation([servers, decimal, integer], nothing, ({ room }, identity, seat) => {
      room.watch(identity, seat);
    }),
    "rooms.seen": operation(
      [servers, decimal, moment],
      rewound,
      ({ room }, identity, drawn) => room.seenBy(identity, drawn) ?? fail("no_such_player"),
    ),
    "rooms.send": operation([sides, decimal, integer, values], nothing, ({ room }, ...message) => {
      room.send(...message);
    }),
    "rooms.ask": operation([clients, steps], nothing, ({ room }, asked) => room.request(asked)),
    "rooms.news": operation([sides], anything, (side) => side.takeNews()),
  };
}
