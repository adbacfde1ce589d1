/**
 * Contacts of one colour, other than the spare, share no dynamic body, so may be solved at once.
 * [physics.solve-order]
 */

import type { Actor } from "./actor.js";
import type { Tick } from "./tick.js";

/** For a contact that finds every other colour taken. */
const SPARE_COLOUR = 32;
const FIRST_ANCHORED_COLOUR = 33;

/** Hands out colours, so that no dynamic body has one twice. [joints.order] */
export class Palette {
  readonly #takenBits = new Map<Actor, number>();

  take(a: Actor, b: Actor): number {
    const colour = lowestFreeColour(this.#takenBy(a) | this.#takenBy(b));
    const bit = colour === SPARE_COLOUR ? 0 : 1 << colour;
    if (a.isDynamic) this.#takenBits.set(a, this.#takenBy(a) | bit);
    if (b.isDynamic) this.#takenBits.set(b, this.#takenBy(b) | bit);
    return colour;
  }

  #takenBy(actor: Actor): number {
    return this.#takenBits.get(actor) ?? 0;
  }
}

export function orderContacts(tick: Tick): void {
  colourContacts(tick);
  // The sort is stable, which keeps each colour in pair order.
  tick.forward = tick.contacts.toSorted((first, second) => first.colour - second.colour);
  // Anchored contacts come last either way, so that the ground has the last word.
  const free = tick.forward.filter(({ a }) => a.isDynamic);
  const anchored = tick.forward.filter(({ a }) => !a.isDynamic);
  tick.backward = [...free.reverse(), ...anchored];
}

function colourContacts({ contacts }: Tick): void {
  const palette = new Palette();
  const anchorCounts = new Map<Actor, number>();
  for (const contact of contacts) {
    const { a, b } = contact;
    if (a.isDynamic) {
      contact.colour = palette.take(a, b);
    } else {
      const earlier = anchorCounts.get(b) ?? 0;
      contact.colour = FIRST_ANCHORED_COLOUR + earlier;
      anchorCounts.set(b, earlier + 1);
    }
  }
}

function lowestFreeColour(takenBits: number): number {
  let colour = 0;
  while (colour < SPARE_COLOUR && (takenBits & (1 << colour)) !== 0) colour++;
  return colour;
}
