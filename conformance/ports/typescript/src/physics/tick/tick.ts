import { findSorted } from "../../lists.js";
import { divCeil } from "../../math/integer.js";
import { wallsAndBodies, type World } from "../world.js";
import { Actor } from "./actor.js";
import type { Contact } from "./contact.js";
import type { ActorPair } from "./pairs.js";

/** What the stages of one tick hand on to each other. [physics.tick] */
export class Tick {
  readonly rate: number;
  readonly phase: number;
  /** Enough for at least 240 a second. [physics.substeps] */
  readonly substeps: number;
  /** The walls and the bodies, in id order. */
  readonly actors: readonly Actor[];
  /** Those that are awake, in id order. */
  movers: readonly Actor[] = [];
  pairs: readonly ActorPair[] = [];
  /** In pair order. */
  contacts: readonly Contact[] = [];
  /** The same contacts in the two solving orders. [physics.solve-order] */
  forward: readonly Contact[] = [];
  backward: readonly Contact[] = [];

  /** No stage changes the world, so it is always as it was before the tick. */
  constructor(readonly world: Readonly<World>) {
    this.rate = world.settings.tickRate;
    this.phase = world.phase;
    this.substeps = divCeil(240, this.rate);
    this.actors = wallsAndBodies(world).map((body) => new Actor(body));
  }

  /** Undefined if the body has gone. */
  findActor(id: number): Actor | undefined {
    return findSorted(this.actors, (actor) => actor.body.id - id);
  }
}
