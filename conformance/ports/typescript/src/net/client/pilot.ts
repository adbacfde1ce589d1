import { pushBounded } from "../../lists.js";
import { divCeil } from "../../math/integer.js";
import { Clock } from "../../rollback/clock.js";
import type { Predictor } from "../../rollback/predictor.js";
import type { Layout } from "../../rollback/schema.js";
import { addTicks, elapsed } from "../../rollback/ticks.js";
import { Adjuster } from "../../tuning/adjuster.js";
import { partOf, placeOf, TICK_PARTS } from "../../tuning/place.js";
import { InputWindow } from "../../tuning/window.js";
import { writeInputs } from "../../wire/inputs.js";
import { MAX_INPUTS_PER_PACKET, shortDistance, shorten, type Packet } from "../../wire/packet.js";
import type { Input } from "../../world/state.js";
import type { Link, Standing } from "../link.js";

/** It keeps a predictor ahead of the server, and sends the inputs that it samples. [net.lead] */
export class Pilot {
  readonly #adjuster: Adjuster;
  readonly #window = new InputWindow();
  /** The latest, in order. They are kept so that a tick's input is the same in every packet. */
  readonly #samples: Input[] = [];
  #clock: Clock | null = null;
  #ticksToLeaveOut = 0;
  #missed = 0;

  constructor(
    private readonly layout: Layout,
    private readonly link: Link,
  ) {
    this.#adjuster = new Adjuster(layout.tickRate);
  }

  /** For a pong that matches a packet which was sent at the time `sent`. */
  hear({ tick, part, loss, ahead, missed }: Packet<"pong">, sent: number): void {
    // A pong that was overtaken has an older count.
    const newlyMissed = Math.max(shortDistance(this.#missed, missed), 0);
    this.#missed = shorten(this.#missed + newlyMissed);
    const { rtt } = this.link.meter;
    this.#adjuster.hear({ sent, place: placeOf(tick, part), rtt, loss, missed: newlyMissed });
    this.#window.acknowledge(addTicks(tick, ahead));
  }

  /** For a pong of the client's own. [net.sequence] */
  standing(now: number): Standing {
    const { last } = this.#window;
    const part = last === null ? 0 : partOf(this.#clock?.peek(now).fraction ?? 0);
    return { tick: last ?? 0, part, ahead: 0, missed: 0 };
  }

  update(predictor: Predictor, now: number): void {
    predictor.reconcile();
    for (let due = this.#steer(predictor, now); due > 0; due--) {
      for (const { tick, input } of predictor.advance().inputs) {
        this.#window.noteSample(tick);
        pushBounded(this.#samples, input, MAX_INPUTS_PER_PACKET);
      }
    }
    this.#sendInputs(predictor.ghost.state.tick, now);
  }

  /** It makes any jump, and gives how many ticks to sample and predict. [tuning.steer] */
  #steer(predictor: Predictor, now: number): number {
    const rate = this.layout.tickRate;
    this.#clock ??= new Clock(rate, divCeil(rate, 4), now);
    const { due, fraction } = this.#clock.advance(now);
    const part = partOf(fraction);
    if (due > 0) this.#adjuster.noteLag(TICK_PARTS * (due - 1) + part);

    const lastSampled = addTicks(predictor.tick, predictor.inputDelay + due);
    const { pace, jump } = this.#adjuster.steer(now, placeOf(lastSampled, part));
    this.#clock.setPace(pace);
    if (jump !== 0) this.#ticksToLeaveOut = Math.max(-jump, 0);
    if (jump > predictor.headroom) return 0;
    predictor.skip(jump);

    const leftOut = Math.min(due, this.#ticksToLeaveOut);
    this.#ticksToLeaveOut -= leftOut;
    return due - leftOut;
  }

  /** [tuning.redundancy] */
  #sendInputs(ghostTick: number, now: number): void {
    const { sentAt } = this.#window;
    const run = this.#window.takeDue(now);
    if (run === null) return;
    if (sentAt !== null) this.#adjuster.noteGap(elapsed(sentAt, now));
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
