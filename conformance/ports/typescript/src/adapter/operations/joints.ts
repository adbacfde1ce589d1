import type { ActiveJoint } from "../../physics/joints/active-joint.js";
import { JOINT_KINDS, jointAt } from "../../physics/joints/joint.js";
import { readJoint, type JointReading } from "../../physics/joints/reading.js";
import { findContacts } from "../../physics/tick/contacts.js";
import { body, vector } from "../forms/physics.js";
import { joint } from "../forms/shapes.js";
import { integer, list, oneOf, record } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";
import type { Session } from "./matches.js";
import { after } from "./stages.js";

const side = record({ reach: integer, share: integer, weight: integer });
const row = record({
  direction: vector,
  armA: integer,
  armB: integer,
  position: integer,
  mass: integer,
});
const workingValues = record({
  joint: integer,
  a: side,
  b: side,
  turnRadius: integer,
  colour: integer,
  effort: integer,
  pull: integer,
  damping: integer,
  strength: list(integer),
  rows: list(row),
  carry: list(integer),
});
const reading = record<JointReading>({
  force: vector,
  torque: integer,
  translation: integer,
  angle: integer,
  anchorA: vector,
  anchorB: vector,
});

export function jointOperations(sessions: Handles<Session>): Operations {
  return {
    "joints.anchor": operation([oneOf(JOINT_KINDS), body, body, vector, vector], joint, jointAt),
    "joints.rows": after(findContacts, (tick) => tick.activeJoints.map(showRows)),
    "joints.read": operation([sessions, integer], reading, ({ match }, id) =>
      readJoint(match.state, id),
    ),
  };
}

function showRows(active: ActiveJoint): unknown {
  const { a, b, turnRadius, colour, effort, spring, rows } = active;
  const { motorForce, motorTorque, breakForce, breakTorque } = active.strengths;
  return workingValues.write({
    joint: active.joint.id,
    a,
    b,
    turnRadius,
    colour,
    effort,
    ...spring,
    strength: [motorForce, motorTorque, breakForce, breakTorque],
    rows,
    carry: [rows[0]?.carry[1] ?? 0, rows[0]?.carry[2] ?? 0, rows[1]?.carry[2] ?? 0],
  });
}
