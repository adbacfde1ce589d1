import { asRoomGame } from "../../rooms/game.js";
import { closeOutOfReach, executeRequest } from "../../rooms/inventory/requests.js";
import { transact } from "../../rooms/inventory/transaction.js";
import { compareTurns } from "../../rooms/inventory/turns.js";
import { readVault, writeVault } from "../../rooms/inventory/vault-file.js";
import type { VaultEntry } from "../../rooms/inventory/vault.js";
import { hashState } from "../../world/encoding.js";
import { roomGame } from "../catalogue.js";
import { outcome, steps } from "../forms/rooms.js";
import { text } from "../forms/wire.js";
import { bytes, decimal, hash, integer, list, record } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import type { Session } from "./matches.js";

const result = record({ outcome, step: integer, hash });
const stacks = list(record({ item: integer, count: integer }));
export const entries = list(record<VaultEntry>({ identity: decimal, name: text, stacks }));

export function inventoryOperations(sessions: Handles<Session>): Operations {
  return {
    "rooms.request": operation(
      [sessions, integer, steps],
      result,
      ({ game, match, authority }, seat, asked) => ({
        ...executeRequest(asRoomGame(game), authority, seat, asked),
        hash: hashState(match.state),
      }),
    ),
    "rooms.transact": operation([sessions, steps], result, ({ game, match, authority }, given) => ({
      ...transact(asRoomGame(game).room, authority, given),
      hash: hashState(match.state),
    })),
    "rooms.shut": operation([sessions], hash, ({ game, match, authority }) => {
      closeOutOfReach(asRoomGame(game), authority);
      return hashState(match.state);
    }),
    "rooms.turns": operation([integer, list(integer)], list(integer), (tick, seats) =>
      seats.toSorted((a, b) => compareTurns(tick, a, b)),
    ),
    "rooms.write_vault": operation([roomGame, entries], bytes, ({ room }, stored) =>
      writeVault(room, stored),
    ),
    "rooms.read_vault": operation([roomGame, bytes], entries, ({ room }, file) =>
      readVault(room, file),
    ),
  };
}
