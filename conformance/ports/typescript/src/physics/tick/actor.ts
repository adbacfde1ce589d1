import { ONE } from "../../math/fixed.js";
import type { Vector } from "../../math/vector.js";
import type { Body } from "../body.js";
import type { Walker } from "../character/character.js";
import type { Geometry } from "../colliders/geometry.js";
import { restingBounds, type Bounds } from "../geometry/bounds.js";
import { height } from "../geometry/convex.js";
import { convexOf, NO_PATH, place, type Figure, type Path } from "../geometry/figure.js";
import { Piece } from "../piece.js";
import type { Solid } from "../shape.js";
import { spinFor } from "../speed.js";
import { centreOf, structureOf, type Structure } from "../structure.js";
import type { Exit } from "./exit.js";
import { noMotion, type Motion } from "./motion.js";

export type MotionName = "start" | "gain" | "mean" | "end" | "now" | "travelled" | "shove";

/** A body or a wall, with the working values that it has for one tick. [physics.tick] */
export class Actor {
  readonly structure: Structure;
  readonly pieces: readonly ActorPiece[];
  /** The point about which it turns. [shapes.mass] */
  readonly centre: Vector;
  readonly radius: number;
  /** As a Q20 number. [shapes.stiffening] */
  turnFactor: number;
  readonly isDynamic: boolean;
  /** False for a static body and for a sleeper, whose motions and path stay 0. */
  isAwake = false;

  /** The spin after the first half of the drag. */
  startSpin = 0;
  /** At the start of the tick. */
  start: Motion = noMotion();
  /** What gravity and forces add over the tick. */
  gain: Motion = noMotion();
  /** Averaged over the tick. It decides the path. */
  mean: Motion = noMotion();
  /** At the end of the tick. It decides the new velocity. */
  end: Motion = noMotion();
  /** In the present substep. */
  now: Motion = noMotion();
  /** The sum of `now` over the substeps so far. */
  travelled: Motion = noMotion();
  /** The lengths by which it is moved out of overlaps. */
  shove: Motion = noMotion();

  /** Where it would go if it met nothing. */
  freePath: Path = NO_PATH;
  path: Path = NO_PATH;

  /** When it first strikes something. */
  strike = ONE;
  /** How much of the tick is left at its earliest impact in this round. */
  next = 0;
  bounced = false;
  /** How much of the tick was left when it first bounced. */
  bouncedFor = 0;
  /** The rim speed that it loses in each substep by being pinched. */
  brake = 0;
  /** The last pass of the shock that it takes part in. */
  shaken = 0;
  pushed = false;
  /** The time to which the guard cuts its path. */
  held = ONE;
  /** It began the tick deep in another body. */
  tangled = false;
  /** It began the tick deep in a body that is not dynamic. */
  buried = false;
  carried = false;
  /** The platforms that it is inside. [shapes.passing] */
  readonly entered: ActorPiece[] = [];
  /** The way out of the solid that it is deep in. */
  exit: Exit | null = null;
  /** It is dynamic, and has an active joint. [joints.active] */
  jointed = false;
  /** One of those joints has a motor that is running. */
  motored = false;
  /** Only a character that is walking has one. */
  walker: Walker | null = null;

  constructor(
    readonly body: Body,
    geometries: readonly Geometry[],
  ) {
    this.structure = structureOf(body, geometries);
    this.centre = centreOf(body, this.structure);
    this.radius = this.structure.radius;
    this.turnFactor = this.structure.turnFactor;
    this.isDynamic = body.type === "dynamic";
    this.pieces = this.structure.solids.map((solid) => new ActorPiece(this, solid));
  }

  get isSleeper(): boolean {
    return this.body.asleep && !this.isAwake;
  }

  /** How far it reaches past its centre at time 0, along a direction. [shapes.height] */
  height(direction: Vector): number {
    const solid = this.pieces.filter(({ sensor }) => !sensor);
    return Math.max(
      ...solid.map((piece) => height(convexOf(place(piece)), this.centre, direction)),
    );
  }

  /** A rim speed that nothing has changed gives back the very same spin. [physics.flight] */
  spinOf(rim: number): number {
    return rim === this.start.rim ? this.startSpin : spinFor(rim, this.radius);
  }
}

/** A piece in a tick, which follows its body's path and has its own bounds. [shapes.pieces] */
export class ActorPiece extends Piece implements Figure {
  bounds: Bounds;

  constructor(
    readonly actor: Actor,
    shape: Solid,
  ) {
    super(actor.body, actor.centre, shape, actor.structure);
    this.bounds = restingBounds(this);
  }

  get path(): Path {
    return this.actor.path;
  }
}
