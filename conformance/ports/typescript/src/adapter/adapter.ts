import { ActionNetError, ensure, fail } from "../errors.js";
import type { Adjuster } from "../tuning/adjuster.js";
import { game, GAMES } from "./catalogue.js";
import type { Endpoint } from "./endpoints.js";
import { array, list, object, string } from "./json.js";
import { Handles, type Operations } from "./operation.js";
import { CHARACTER_OPERATIONS } from "./operations/character.js";
import { correctionOperations, playheadOperations, VIEW_OPERATIONS } from "./operations/drawing.js";
import { extremeOperations } from "./operations/extremes.js";
import { identityOperations } from "./operations/identities.js";
import { inventoryOperations } from "./operations/inventories.js";
import { jointOperations } from "./operations/joints.js";
import { linkOperations } from "./operations/links.js";
import { matchOperations, worldOperations, type Session } from "./operations/matches.js";
import { MATH_OPERATIONS } from "./operations/math.js";
import { netOperations } from "./operations/net.js";
import { PHYSICS_OPERATIONS } from "./operations/physics.js";
import { ledgerOperations, predictorOperations } from "./operations/prediction.js";
import {
  clockOperations,
  inputRegistryOperations,
  RECORDING_OPERATIONS,
} from "./operations/rollback.js";
import { LETTER_OPERATIONS, roomOperations } from "./operations/rooms.js";
import { sealingOperations } from "./operations/sealing.js";
import { shapeWorldOperations } from "./operations/shape-worlds.js";
import { SHAPE_OPERATIONS } from "./operations/shapes.js";
import { stageOperations } from "./operations/stages.js";
import { tuningOperations } from "./operations/tuning.js";
import { WIRE_OPERATIONS } from "./operations/wire.js";

/** The version of the specification that the port follows. */
const SPEC_VERSION = 1;
const LAYERS = [
  "math",
  "physics",
  "world",
  "rollback",
  "wire",
  "net",
  "games",
  "rooms",
  "tuning",
  "extremes",
  "links",
  "sealing",
  "identities",
  "shapes",
  "joints",
  "character",
];

/** Answers the kit's requests. It does no input or output, so it runs wherever the library does. */
export class Adapter {
  readonly #operations: Operations;

  /** `platform` goes on the certificate. */
  constructor(private readonly platform = "JavaScript") {
    const sessions = new Handles<Session>();
    const endpoints = new Handles<Endpoint>();
    const adjusters = new Handles<Adjuster>();
    this.#operations = {
      ...MATH_OPERATIONS,
      ...PHYSICS_OPERATIONS,
      ...stageOperations("physics"),
      ...worldOperations(sessions),
      ...matchOperations(sessions),
      ...RECORDING_OPERATIONS,
      ...clockOperations(),
      ...inputRegistryOperations(),
      ...ledgerOperations(),
      ...predictorOperations(sessions),
      ...WIRE_OPERATIONS,
      ...netOperations(endpoints),
      ...VIEW_OPERATIONS,
      ...playheadOperations(),
      ...correctionOperations(),
      ...inventoryOperations(sessions),
      ...LETTER_OPERATIONS,
      ...roomOperations(endpoints),
      ...tuningOperations(adjusters),
      ...extremeOperations(sessions),
      ...linkOperations(endpoints, adjusters),
      ...sealingOperations(),
      ...identityOperations(endpoints),
      ...SHAPE_OPERATIONS,
      ...stageOperations("shapes"),
      ...shapeWorldOperations(sessions),
      ...jointOperations(sessions),
      ...CHARACTER_OPERATIONS,
    };
  }

  /** The answer to one request line, with no line end. It never throws. */
  replyTo(line: string): string {
    let id: unknown = null;
    try {
      const request = object.read(JSON.parse(line));
      id = request.id;
      return JSON.stringify({ id, ok: this.#run(request) });
    } catch (error) {
      if (error instanceof ActionNetError) return JSON.stringify({ id, error: error.code });
      return JSON.stringify({ id, error: "adapter_failed", message: String(error) });
    }
  }

  #run({ op, args, spec }: Record<string, unknown>): unknown {
    const name = string.read(op);
    if (name === "hello") return this.#hello(spec);
    const operation = Object.hasOwn(this.#operations, name) ? this.#operations[name] : undefined;
    return operation === undefined ? fail("unsupported") : operation(array.read(args));
  }

  #hello(spec: unknown): object {
    ensure(spec === undefined || spec === SPEC_VERSION, "unknown_version");
    return {
      name: "actionnet-typescript",
      version: "1.0.0",
      platform: this.platform,
      layers: LAYERS,
      games: list(game).write(GAMES),
    };
  }
}
