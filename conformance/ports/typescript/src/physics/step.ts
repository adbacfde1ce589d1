import { moveCharacters, reviewCharacters } from "./character/stage.js";
import { reviewJoints } from "./joints/finish.js";
import { bounce } from "./tick/bounce.js";
import { findContacts } from "./tick/contacts.js";
import { reviewContacts, reviewSensors } from "./tick/events.js";
import { finishBodies } from "./tick/finish.js";
import { fly } from "./tick/flight.js";
import { guard } from "./tick/guard.js";
import { findPairs } from "./tick/pairs.js";
import { settlePaths } from "./tick/paths.js";
import { prepareSubsteps } from "./tick/solver-gaps.js";
import { runSubsteps } from "./tick/substeps.js";
import { Tick } from "./tick/tick.js";
import type { PhysicsEvent, World } from "./world.js";

export type Stage = (tick: Tick) => void;

/** The stages before 8, which work out the tick without changing the world. [physics.tick] */
const STAGES: readonly Stage[] = [
  fly,
  findPairs,
  findContacts,
  bounce,
  prepareSubsteps,
  runSubsteps,
  settlePaths,
  guard,
  moveCharacters,
];

/** The working values after one of the stages. [physics.tick] */
export function runThrough(world: World, last: Stage): Tick {
  const tick = new Tick(world);
  for (const stage of STAGES.slice(0, STAGES.indexOf(last) + 1)) stage(tick);
  return tick;
}

/** Runs one tick on a world, and gives its events. [physics.finish] [physics.event-order] */
export function stepPhysics(world: World): PhysicsEvent[] {
  const tick = runThrough(world, moveCharacters);
  const { contacts, events: contactEvents } = reviewContacts(tick);
  const { overlaps, events: sensorEvents } = reviewSensors(tick);
  const { joints, jointCache, events: jointEvents } = reviewJoints(tick);
  world.bodies = finishBodies(tick);
  world.contacts = contacts;
  world.overlaps = overlaps;
  world.joints = joints;
  world.jointCache = jointCache;
  world.characters = reviewCharacters(tick);
  world.phase = (tick.phase + 1) % tick.rate;
  return [...contactEvents, ...sensorEvents, ...jointEvents];
}
