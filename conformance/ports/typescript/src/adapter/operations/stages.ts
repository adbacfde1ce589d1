/** The operations that stop a tick of physics part way, and show its working values. */

import { isMover } from "../../physics/body.js";
import { union } from "../../physics/geometry/bounds.js";
import { runThrough, stepPhysics, type Stage } from "../../physics/step.js";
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
import {
  cachedContact,
  event,
  manifold,
  motion,
  motionFields,
  pair,
  path,
  row,
  rows,
  vector,
  world,
} from "../forms/physics.js";
import { cachedJoint, character, jointImpulses } from "../forms/shapes.js";
import { boolean, integer, list, record } from "../json.js";
import { operation, type Operation, type Operations } from "../operation.js";

const bounds = record({ low: vector, high: vector });
const flight = record({ start: motion, gain: motion, path });
const tickResult = record({
  bodies: list(record({ ...motionFields, asleep: boolean, idle: integer })),
  contacts: list(cachedContact),
  overlaps: list(pair),
  events: list(event),
  jointCache: list(cachedJoint),
  characters: list(character),
});

export function after(stage: Stage, show: (tick: Tick) => unknown): Operation {
  return ([json]) => show(runThrough(world.read(json), stage));
}

/** Each mover's id, with the working values that the form names. */
function movers(tick: Tick, form: { write(actor: Actor): unknown }): unknown[] {
  return tick.movers.map((mover) => Object.assign({ id: mover.body.id }, form.write(mover)));
}

function contacts(tick: Tick, show: (contact: Contact) => object): unknown[] {
  return tick.contacts.map((contact) => ({
    pair: pair.write(idsOf(contact.pieces)),
    ...show(contact),
  }));
}

/** [shapes.rolling] */
function showRows({ rows: own, rollingRow }: Contact): unknown {
  if (rollingRow === null) return rows.write(own);
  const rolling = { rolling: row.write(rollingRow), rolling_resistance: rollingRow.resistance };
  return Object.assign(rolling, rows.write(own));
}

function showImpulses({ impulses, points, friction, rolling }: Contact): object {
  return { impulses: impulses.slice(0, points.length), friction, rolling };
}

function showJoints({ activeJoints }: Tick): unknown[] {
  return activeJoints.map(({ joint, broken, impulses }) => ({
    joint: joint.id,
    broken,
    impulses: jointImpulses.write(impulses),
  }));
}

function showFlight(mover: Actor): object {
  const whole = mover.pieces.map((piece) => piece.bounds).reduce(union);
  return Object.assign({ bounds: bounds.write(whole) }, flight.write(mover));
}

const STAGE_OPERATIONS: Operations = {
  flight: after(fly, (tick) => movers(tick, { write: showFlight })),
  pairs: after(findPairs, (tick) => list(pair).write(tick.pairs.map(idsOf))),
  contacts: after(findContacts, (tick) =>
    contacts(tick, (contact) => ({
      time: contact.time,
      manifold: manifold.write({ ...contact.manifold, points: contact.points }),
    })),
  ),
  rows: after(findContacts, (tick) =>
    contacts(tick, (contact) => ({ colour: contact.colour, rows: showRows(contact) })),
  ),
  cache: after(findContacts, (tick) => contacts(tick, showImpulses)),
  bounce: after(bounce, (tick) => movers(tick, record({ mean: motion, end: motion }))),
  room: after(prepareSubsteps, (tick) => ({
    bodies: movers(tick, record({ brake: integer })),
    contacts: contacts(tick, ({ points }) => ({
      room: points.map(({ room }) => room),
      excess: points.map(({ excess }) => excess),
    })),
  })),
  soft_pass: after(prepareSubsteps, (tick) => {
    beginSubstep(tick, 0);
    return {
      bodies: movers(tick, record({ now: motion })),
      contacts: contacts(tick, showImpulses),
      joints: showJoints(tick),
    };
  }),
  solve: after(runSubsteps, (tick) => ({
    bodies: movers(tick, record({ mean: motion, end: motion })),
    contacts: contacts(tick, showImpulses),
    joints: showJoints(tick),
  })),
  paths: after(settlePaths, (tick) => movers(tick, record({ mean: motion, end: motion, path }))),
  guard: after(guard, (tick) => movers(tick, record({ path }))),
  tick: operation([world], tickResult, (given) => {
    const events = stepPhysics(given);
    return { ...given, bodies: given.bodies.filter(isMover), events };
  }),
};

/** The layers `physics` and `shapes` have the same stages. [shapes.tick] */
export function stageOperations(layer: string): Operations {
  const entries = Object.entries(STAGE_OPERATIONS);
  return Object.fromEntries(entries.map(([stage, run]) => [`${layer}.${stage}`, run]));
}
