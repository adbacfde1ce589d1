/** The games that this port has. */

import { ensure, fail } from "../errors.js";
import { ANNEXES } from "../games/annexes.js";
import type { HostedGame } from "../games/authority.js";
import { DRILL } from "../games/drill.js";
import { ORGAN } from "../games/organ.js";
import { PARLOUR } from "../games/parlour.js";
import { SOCCER } from "../games/soccer/soccer.js";
import { LATEST_REVISION } from "../physics/settings.js";
import { hashSchema } from "../rollback/schema.js";
import { asRoomGame, type RoomGame } from "../rooms/game.js";
import { hash, record, via, string, type Form } from "./json.js";

export const GAMES: readonly HostedGame[] = [DRILL, ORGAN, SOCCER, PARLOUR, ...ANNEXES];

export function gameNamed(name: string): HostedGame {
  return GAMES.find(({ schema }) => schema.name === name) ?? fail("unsupported");
}

/** A game is given by its name and its schema hash. */
export const game: Form<HostedGame> = via(
  record({ name: string, schema: hash }),
  ({ name, schema }) => {
    const found = gameNamed(name);
    ensure(hashSchema(found.schema) === schema, "other_game");
    return found;
  },
  ({ schema }) => ({ name: schema.name, schema: hashSchema(schema) }),
);

/** The same, with revision 2 as its solver. That leaves its schema hash as it is. */
export const revisedGame: Form<HostedGame> = via(game, revise, (given) => given);

function revise(given: HostedGame): HostedGame {
  const { schema } = given;
  const settings = { ...schema.settings, solver: LATEST_REVISION };
  return { ...given, schema: { ...schema, settings } };
}

export const roomGame: Form<RoomGame> = via(game, asRoomGame, (given) => given);
