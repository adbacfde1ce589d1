import { InputDelay, NO_DELAY } from "../../links/input-delay.js";
import { isAdaptive, type ClientPolicyOptions } from "../../links/policy.js";
import { pushBounded } from "../../lists.js";
import { divFloor } from "../../math/integer.js";
import { Clock } from "../../rollback/clock.js";
import type { Predictor } from "../../rollback/predictor.js";
import type { Layout } from "../../rollback/schema.js";
import { addTicks, elapsed, isAfter, ticksBetween } from "../../rollback/ticks.js";
import { Adjuster, type Steering } from "../../tuning/adjuster.js";
import { partOf, placeOf, TICK_PARTS } from "../../tuning/place.js";
import { InputWindow } from "../../tuning/window.js";
import { writeInputs } from "../../wire/inputs.js";
import { MAX_INPUTS_PER_PACKET, type Packet } from "../../wire/packet.js";
import { shortDistance, shorten } from "../../wire/short-ticks.js";
import type { Input } from "../../world/state.js";
import { clockCap } from "../limits.js";
import type { Link, PongStatus } from "../link.js";

/** It keeps a predictor ahead of the server, and sends the inputs that it samples. [net.lead] */
export class PredictionDriver {
  readonly #adjuster: Adjuster;
  readonly #window = new InputWindow();
  /** The latest, in order. They are kept so that a tick's input is the same in every packet. */
  readonly #samples: Input[] = [];
  readonly #clock: Clock;
  /** How much of the next tick had passed at the last update, in 256ths. */
  #part = 0;
  #ticksToLeaveOut = 0;
  #missed = 0;
  /** Null with `steady`. */
  readonly #inputDelay: InputDelay | null;
  /** That of the last steering. */
  #error = 0;
  /** Whether its `history` has held it back since the last pong that matched. [links.bounds] */
  #wasHeldBack = false;

  constructor(
    private readonly layout: Layout,
    private readonly link: Link,
    now: number,
    private readonly options: ClientPolicyOptions,
  ) {
    this.#clock = new Clock(layout.tickRate, clockCap(layout.tickRate), now);
    const { policy = "adaptive", inputDelay = NO_DELAY } = options;
    this.#adjuster = new Adjuster(layout.tickRate, policy);
    this.#inputDelay = isAdaptive(options) ? new InputDelay(inputDelay, layout.tickRate) : null;
  }

  /**
   * For a pong that matches a packet which was sent at the time `sent`. It gives true if inputs
   * were missed while the client was held back. [tuning.estimate] [links.bounds]
   */
  hear({ tick, part, loss, ahead, missed }: Packet<"pong">, sent: number): boolean {
    // A pong that was overtaken has an older count.
    const newlyMissed = Math.max(shortDistance(this.#missed, missed), 0);
    this.#missed = shorten(this.#missed + newlyMissed);
    const { rtt } = this.link.meter;
    this.#adjuster.hear(
      { sent, place: placeOf(tick, part), rtt, loss, missed: newlyMissed },
      this.link.pacing.isCongested,
    );
    this.#window.acknowledge(addTicks(tick, ahead));
    const isLate = this.#wasHeldBack && newlyMissed > 0;
    this.#wasHeldBack = false;
    return isLate;
  }

  /** For a pong of the client's own. [net.sequence] [tuning.client] */
  get pongStatus(): PongStatus {
    const { last } = this.#window;
    return { tick: last ?? 0, part: last === null ? 0 : this.#part, ahead: 0, missed: 0 };
  }

  /** Until there is a predictor, only the clock runs. [tuning.client] */
  update(predictor: Predictor | null, now: number): void {
    const { due, fraction } = this.#clock.advance(now);
    this.#part = partOf(fraction);
    if (predictor === null) return;
    // The policy asks only that this is done by the end of the update. `#front` needs it first.
    predictor.reconcile();
    this.#updateDelay(predictor, now);
    this.#run(predictor, this.#steer(predictor, due, now));
    this.#sendInputs(predictor.ghost.state.tick, now);
  }

  /** [links.input-delay] */
  #updateDelay(predictor: Predictor, now: number): void {
    if (this.#inputDelay === null) return;
    this.#inputDelay.update(now, this.link.meter.rtt, this.#error);
    predictor.inputDelay = this.#inputDelay.delay;
  }

  /** While the delay is shortening, the client runs a tick further ahead. [links.input-delay] */
  #steering(now: number, place: number): Steering {
    const earlier = this.#inputDelay?.isShortening ? TICK_PARTS : 0;
    const steering = this.#adjuster.steer(now, addTicks(place, -earlier));
    this.#error = steering.error;
    return steering;
  }

  /** It makes any jump, and gives how many of the ticks that are due remain. [tuning.steer] */
  #steer(predictor: Predictor, due: number, now: number): number {
    const front = this.#front(predictor);
    const { pace, jump } = this.#steering(now, placeOf(addTicks(front, due), this.#part));
    this.#clock.setPace(pace);
    if (jump > 0) {
      const skipped = ticksBetween(predictor.tick, front) + jump - predictor.inputDelay;
      this.#wasHeldBack ||= predictor.headroom <= skipped;
      if (skipped >= predictor.headroom) return 0;
      predictor.skip(skipped);
    }
    if (jump !== 0) this.#ticksToLeaveOut = Math.max(-jump, 0);

    const leftOut = Math.min(due, this.#ticksToLeaveOut);
    this.#ticksToLeaveOut -= leftOut;
    return due - leftOut;
  }

  /** The predictor has been reconciled, so it is not behind its ghost. */
  #front({ tick }: Predictor): number {
    const { last } = this.#window;
    return last !== null && isAfter(last, tick) ? last : tick;
  }

  /** [tuning.steer] */
  #run(predictor: Predictor, count: number): void {
    if (count > 0) this.#adjuster.noteLag(TICK_PARTS * (count - 1) + this.#part);
    for (let done = 0; done < count; done++) {
      this.#wasHeldBack ||= predictor.headroom <= 0;
      for (const { tick, input } of predictor.advance().inputs) {
        this.#window.noteSample(tick);
        pushBounded(this.#samples, input, MAX_INPUTS_PER_PACKET);
      }
    }
  }

  /** For a packet that `steady` would send now. [links.sending] */
  #maySendInputs(now: number): boolean {
    if (!isAdaptive(this.options)) return true;
    const previous = this.#window.sentAt;
    const wait = divFloor(this.link.meter.rtt, 160);
    if (previous !== null && elapsed(previous, now) < wait) return false;
    if (this.link.pacing.maySend("state")) return true;
    this.#adjuster.estimate.calm = 0;
    return false;
  }

  /** [tuning.redundancy] */
  #sendInputs(ghostTick: number, now: number): void {
    const { sentAt } = this.#window;
    const run = this.#window.takeDue(now, () => this.#maySendInputs(now));
    if (run === null) return;
    // [links.sending]
    if (sentAt !== null && !this.link.pacing.isStalled)
      this.#adjuster.noteGap(elapsed(sentAt, now));
    this.link.send({
      kind: "inputs",
      sequence: this.link.numberQuestion(now),
      ack: shorten(ghostTick),
      last: shorten(run.last),
      count: run.count,
      bytes: writeInputs(this.layout, this.#samples.slice(this.#samples.length - run.count)),
    });
  }
}
