/** A schema hash is the same in both solver revisions, so a hello tells them apart. [shapes.revision] */

import type { Settings } from "../physics/settings.js";

/** The bit of revision 2 in a hello's `features`. A welcome never has it. */
export const SHAPES_FEATURE = 1 << 3;
/** The `lowest` and `highest` of the refusal of a hello that lacks the bit. */
export const SHAPES_VERSION = 2;

/** What a client with these settings offers, and what a server with them requires. */
export function revisionFeatures({ solver }: Settings): number {
  return solver > 1 ? SHAPES_FEATURE : 0;
}
