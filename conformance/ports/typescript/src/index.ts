/** ActionNet, layer by layer. Nothing here needs Node. */

export { ActionNetError, attempt, type ErrorName } from "./errors.js";

// Math
export { atan2, cos, RADIAN, sin, turnBetween, turned } from "./math/angle.js";
export * from "./math/fixed.js";
export { xxhash32 } from "./math/hash.js";
export * as int64 from "./math/int64.js";
export * from "./math/integer.js";
export * from "./math/products.js";
export * from "./math/random.js";
export * from "./math/vector.js";

// Physics
export { isLegalBody, makeBody, type Body, type BodyType } from "./physics/body.js";
export type { Pose } from "./physics/geometry/figure.js";
export { centralLoad, type Load } from "./physics/load.js";
export * from "./physics/queries.js";
export { DEFAULT_SETTINGS, type Settings } from "./physics/settings.js";
export * from "./physics/shape.js";
export { stepPhysics } from "./physics/step.js";
export { findBody, type Pair, type PhysicsEvent, type World } from "./physics/world.js";

// World
export { applyWorldCommand, spawn, type WorldCommand } from "./world/commands.js";
export { decodeState, encodeState, hashEvents, hashState } from "./world/encoding.js";
export {
  copyState,
  createState,
  findPlayer,
  type Input,
  type Player,
  type State,
} from "./world/state.js";

// Rollback
export * from "./rollback/clock.js";
export * from "./rollback/effect.js";
export { readFrames, writeFrames } from "./rollback/frame-bits.js";
export * from "./rollback/frame.js";
export * from "./rollback/game.js";
export * from "./rollback/input-registry.js";
export * from "./rollback/input.js";
export * from "./rollback/ledger.js";
export * from "./rollback/match.js";
export * from "./rollback/predictor.js";
export * from "./rollback/replay.js";
export * from "./rollback/sampler.js";
export * from "./rollback/schema.js";
export * from "./rollback/state-registry.js";
export { addTicks, isAfter, ticksBetween } from "./rollback/ticks.js";

// Wire
export * from "./wire/inputs.js";
export { decodePacket, encodePacket } from "./wire/packet-bytes.js";
export type { Packet, Reason, Replication } from "./wire/packet.js";
export * from "./wire/snapshot.js";

// Net
export * from "./net/client/client.js";
export type { ClientStage } from "./net/client/stages.js";
export * from "./net/server/server.js";

// Games
export * from "./games/drill.js";
export * from "./games/host.js";
export * from "./games/soccer/soccer.js";

// Tuning
export * from "./tuning/adjuster.js";
export { Bucket } from "./tuning/bucket.js";
export * from "./tuning/meter.js";
export { Transfer } from "./tuning/transfer.js";
export * from "./tuning/window.js";
