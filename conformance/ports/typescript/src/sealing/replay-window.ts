import { remFloor } from "../math/integer.js";

const WINDOW = 1024;

/** Which counters a channel has accepted. [sealing.replay] */
export class ReplayWindow {
  /** For each counter of the window, at its remainder: 1 if it has been accepted. */
  readonly #accepted = new Uint8Array(WINDOW).fill(1);

  /** `next` is 1 more than the highest counter. Those below it begin as accepted. */
  constructor(public next: number) {}

  /** The first counter of the window. */
  get low(): number {
    return Math.max(this.next - WINDOW, 0);
  }

  /** The counter that a datagram's 16 bits stand for. */
  expand(short: number): number {
    return this.low + remFloor(short - this.low, 65536);
  }

  has(counter: number): boolean {
    return counter < this.next && this.#accepted[counter % WINDOW] === 1;
  }

  add(counter: number): void {
    for (let lost = Math.max(this.next, counter - WINDOW); lost < counter; lost++) {
      this.#accepted[lost % WINDOW] = 0;
    }
    this.#accepted[counter % WINDOW] = 1;
    this.next = Math.max(this.next, counter + 1);
  }
}
