import { moveCharacters } from "../../physics/character/stage.js";
import { vector } from "../forms/physics.js";
import { character } from "../forms/shapes.js";
import { integer, record } from "../json.js";
import type { Operations } from "../operation.js";
import { after } from "./stages.js";

const outcome = record({ id: integer, move: vector, velocity: vector, record: character });

export const CHARACTER_OPERATIONS: Operations = {
  "character.move": after(moveCharacters, ({ movers }) =>
    movers.flatMap(({ body, path, walker }) => {
      if (walker === null) return [];
      return outcome.write({
        id: body.id,
        move: path.move,
        velocity: walker.ownVelocity,
        record: walker.record,
      });
    }),
  ),
};
