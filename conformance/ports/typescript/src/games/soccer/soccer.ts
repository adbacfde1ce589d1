import type { HostedGame } from "../host.js";
import { obeyCall } from "./calls.js";
import { buildField, movePlayers, passTime } from "./play.js";
import { referee } from "./referee.js";
import { schema } from "./schema.js";

/** The sample game: two teams on a walled field. */
export const SOCCER: HostedGame = {
  schema,
  rules: {
    start: buildField,
    beforePhysics: movePlayers,
    afterPhysics: passTime,
    command: obeyCall,
  },
  logic: referee,
};
