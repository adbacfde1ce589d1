import { fail } from "../../errors.js";
import { addTo, findSorted } from "../../lists.js";
import { divCeil } from "../../math/integer.js";
import type { ActiveJoint } from "../joints/active-joint.js";
import type { Joint } from "../joints/joint.js";
import { wallsAndBodies, type World } from "../world.js";
import { Actor, type ActorPiece } from "./actor.js";
import type { Contact } from "./contact.js";
import type { PiecePair } from "./pairs.js";

/** What the stages of one tick hand on to each other. [physics.tick] */
export class Tick {
  /** Of the solver. [shapes.revision] */
  readonly revision: number;
  readonly rate: number;
  readonly phase: number;
  /** Enough for at least 240 a second. [physics.substeps] */
  readonly substeps: number;
  /** The walls and the bodies, in id order. */
  readonly actors: readonly Actor[];
  /** The pieces of all those, in the same order. */
  readonly pieces: readonly ActorPiece[];
  /** The actors that are awake, in id order. */
  movers: readonly Actor[] = [];
  pairs: readonly PiecePair[] = [];
  /** In pair order. */
  contacts: readonly Contact[] = [];
  /** The same contacts in the two solving orders. [physics.solve-order] */
  forward: readonly Contact[] = [];
  backward: readonly Contact[] = [];
  /** In id order. [joints.active] */
  activeJoints: readonly ActiveJoint[] = [];
  /** Those that have not broken, in their solving order. [joints.order] */
  joints: readonly ActiveJoint[] = [];
  readonly #jointsByBody = new Map<number, Joint[]>();

  /** No stage changes the world, so it is always as it was before the tick. */
  constructor(readonly world: Readonly<World>) {
    this.revision = world.settings.solver;
    this.rate = world.settings.tickRate;
    this.phase = world.phase;
    this.substeps = divCeil(240, this.rate);
    this.actors = wallsAndBodies(world).map((body) => new Actor(body, world.geometries));
    this.pieces = piecesOf(this.actors);
    for (const joint of world.joints) {
      addTo(this.#jointsByBody, joint.a, joint);
      addTo(this.#jointsByBody, joint.b, joint);
    }
  }

  /** Undefined if the body has gone. */
  findActor(id: number): Actor | undefined {
    return findSorted(this.actors, (actor) => actor.body.id - id);
  }

  /** For an id that a joint or a character names, whose body always exists. */
  actorOf(id: number): Actor {
    return this.findActor(id) ?? fail("no_such_body");
  }

  /** All the joints of a body, whether or not they are active. */
  jointsOf({ body }: Actor): readonly Joint[] {
    return this.#jointsByBody.get(body.id) ?? [];
  }

  /** The bodies at the other ends of those joints. */
  partnersOf(actor: Actor): Actor[] {
    return this.jointsOf(actor).map(({ a, b }) => this.actorOf(a === actor.body.id ? b : a));
  }
}

/** A loop, since `flatMap` is several times slower. */
function piecesOf(actors: readonly Actor[]): ActorPiece[] {
  const pieces: ActorPiece[] = [];
  for (const actor of actors) {
    for (const piece of actor.pieces) pieces.push(piece);
  }
  return pieces;
}
