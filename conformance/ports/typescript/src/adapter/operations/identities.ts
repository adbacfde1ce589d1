import type { Owner } from "../../rooms/inventory/owner-list.js";
import { readVaultFile, writeVault } from "../../rooms/inventory/vault-file.js";
import { roomGame } from "../catalogue.js";
import type { Endpoint } from "../endpoints.js";
import { bytes, decimal, integer, list, nothing, record } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import { RoomServerEndpoint } from "../room-endpoints.js";
import { entries } from "./inventories.js";

const owners = list(record<Owner>({ identity: decimal, key: bytes }));
const vaultFile = record({ entries, owners });

export function identityOperations(endpoints: Handles<Endpoint>): Operations {
  const servers = endpoints.ofClass(RoomServerEndpoint);
  return {
    "identities.key": operation([servers, integer, bytes], nothing, ({ keys }, peer, key) =>
      keys.set(peer, key),
    ),
    "identities.load": operation([servers, bytes, integer], nothing, ({ room }, file, limit) => {
      room.loadVault(file, limit);
    }),
    "identities.owners": operation([servers], owners, ({ room }) => room.owners),
    "identities.write_vault": operation([roomGame, entries, owners], bytes, ({ room }, ...rest) =>
      writeVault(room, ...rest),
    ),
    "identities.read_vault": operation([roomGame, bytes], vaultFile, ({ room }, file) =>
      readVaultFile(room, file),
    ),
  };
}
