/** Extra passes that stop a heavy body which lands on a light one. [physics.shock] */

import { isAny, type Contact } from "./contact.js";
import { solveTotals } from "./solver.js";
import type { Tick } from "./tick.js";

const MAX_PASSES = 64;
/** A greater change of impulse is a shock. */
const SHOCK = 4000;

export function absorbShocks({ movers, contacts, forward }: Tick): void {
  const shocked = contacts.filter(isShocked);
  if (shocked.length === 0) return;

  for (const mover of movers) mover.shaken = 0;
  for (const { a, b } of shocked) a.shaken = b.shaken = 1;
  for (const contact of contacts) contact.totals = [...contact.impulses];
  for (let pass = 1; pass <= MAX_PASSES; pass++) {
    for (const contact of forward) shake(contact, pass);
  }
  // A shock is over at once, so the next substep must not apply it again.
  for (const { impulses, totals } of contacts) {
    impulses[0] = Math.min(impulses[0], totals[0]);
    impulses[1] = Math.min(impulses[1], totals[1]);
  }
}

function isShocked({ a, b, jolt }: Contact): boolean {
  if (jolt <= SHOCK || !a.isDynamic) return false;
  return Math.max(a.body.mass, b.body.mass) >= 4 * Math.min(a.body.mass, b.body.mass);
}

function shake(contact: Contact, pass: number): void {
  const { a, b } = contact;
  if (a.shaken < pass && b.shaken < pass) return;
  if (solveTotals(contact, contact.rigidGoals, "now") > SHOCK) {
    if (a.isDynamic) a.shaken = pass + 1;
    b.shaken = pass + 1;
  }
  contact.pushed ||= isAny(contact.totals);
}
