/** The operations that stop a tick of physics part way, and show its working values. */

import { runThrough, type Stage } from "../../physics/step.js";
import type { Actor } from "../../physics/tick/actor.js";
import { bounce } from "../../physics/tick/bounce.js";
import type { Contact } from "../../physics/tick/contact.js";
import { findContacts } from "../../physics/tick/contacts.js";
import { fly } from "../../physics/tick/flight.js";
import { guard } from "../../physics/tick/guard.js";
import { findPairs, idsOf } from "../../physics/tick/pairs.js";
import { settlePaths } from "../../physics/tick/paths.js";
import { prepareSubsteps } from "../../physics/tick/solver-gaps.js";
import { beginSubstep, runSubsteps } from "../../physics/tick/substeps.js";
import type { Tick } from "../../physics/tick/tick.js";
import { manifold, motion, pair, path, rows, vector, world } from "../forms/physics.js";
import { integer, list, record } from "../json.js";
import type { Operation, Operations } from "../operation.js";

const bounds = record({ low: vector, high: vector });

function after(stage: Stage, show: (tick: Tick) => unknown): Operation {
  return ([json]) => show(runThrough(world.read(json), stage));
}

/** Each mover's id, with the working values that the form names. */
function movers(tick: Tick, form: { write(actor: Actor): unknown }): unknown[] {
  return tick.movers.map((mover) => Object.assign({ id: mover.body.id }, form.write(mover)));
}

function contacts(tick: Tick, show: (contact: Contact) => object): unknown[] {
  return tick.contacts.map((contact) => ({ pair: idsOf(contact), ...show(contact) }));
}

function showImpulses({ impulses, points, friction }: Contact): object {
  return { impulses: impulses.slice(0, points.length), friction };
}

export const STAGE_OPERATIONS: Operations = {
  "physics.flight": after(fly, (tick) =>
    movers(tick, record({ start: motion, gain: motion, path, bounds })),
  ),
  "physics.pairs": after(findPairs, (tick) => list(pair).write(tick.pairs.map(idsOf))),
  "physics.contacts": after(findContacts, (tick) =>
    contacts(tick, (contact) => ({
      time: contact.time,
      manifold: manifold.write({ ...contact.manifold, points: contact.points }),
    })),
  ),
  "physics.rows": after(findContacts, (tick) =>
    contacts(tick, (contact) => ({ colour: contact.colour, rows: rows.write(contact.rows) })),
  ),
  "physics.cache": after(findContacts, (tick) => contacts(tick, showImpulses)),
  "physics.bounce": after(bounce, (tick) => movers(tick, record({ mean: motion, end: motion }))),
  "physics.room": after(prepareSubsteps, (tick) => ({
    bodies: movers(tick, record({ brake: integer })),
    contacts: contacts(tick, ({ points }) => ({
      room: points.map(({ room }) => room),
      excess: points.map(({ excess }) => excess),
    })),
  })),
  "physics.soft_pass": after(prepareSubsteps, (tick) => {
    beginSubstep(tick, 0);
    return {
      bodies: movers(tick, record({ now: motion })),
      contacts: contacts(tick, showImpulses),
    };
  }),
  "physics.solve": after(runSubsteps, (tick) => ({
    bodies: movers(tick, record({ mean: motion, end: motion })),
    contacts: contacts(tick, showImpulses),
  })),
  "physics.paths": after(settlePaths, (tick) =>
    movers(tick, record({ mean: motion, end: motion, path })),
  ),
  "physics.guard": after(guard, (tick) => movers(tick, record({ path }))),
};
