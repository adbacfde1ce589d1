import { ONE } from "../../math/fixed.js";
import type { Vector } from "../../math/vector.js";
import type { Body } from "../body.js";
import { restingBounds, type Bounds } from "../geometry/bounds.js";
import { NO_PATH, type Figure, type Path } from "../geometry/figure.js";
import { outerRadius, type Shape } from "../shape.js";
import { spinFor } from "../speed.js";
import { noMotion, type Motion } from "./motion.js";

export type MotionName = "start" | "gain" | "mean" | "end" | "now" | "travelled" | "shove";

/** A body or a wall, with the working values that it has for one tick. [physics.tick] */
export class Actor implements Figure {
  readonly shape: Shape;
  readonly position: Vector;
  readonly angle: number;
  readonly radius: number;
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
  bounds: Bounds;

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

  constructor(readonly body: Body) {
    this.shape = body.shape;
    this.position = body.position;
    this.angle = body.angle;
    this.radius = outerRadius(body.shape);
    this.isDynamic = body.type === "dynamic";
    this.bounds = restingBounds(body);
  }

  get isSleeper(): boolean {
    return this.body.asleep && !this.isAwake;
  }

  /** A rim speed that nothing has changed gives back the very same spin. [physics.flight] */
  spinOf(rim: number): number {
    return rim === this.start.rim ? this.startSpin : spinFor(rim, this.radius);
  }
}
