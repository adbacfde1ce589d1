/** ActionNet, layer by layer. Nothing here needs Node. */

export { ActionNetError, attempt, type ErrorName } from "./errors.js";

// Math
export { atan2, cos, RADIAN, sin, turnBetween, turned } from "./math/angle.js";
export { ONE, portion, ratio, scale } from "./math/fixed.js";
export { xxhash32 } from "./math/hash.js";
export * as int64 from "./math/int64.js";
export {
  clamp,
  clampAbs,
  divCeil,
  divFloor,
  divNearest,
  divTrunc,
  inRange,
  INT32_MAX,
  INT32_MIN,
  isqrt,
  remFloor,
  shiftRound,
  UINT32_MAX,
} from "./math/integer.js";
export {
  mulAddShiftRound,
  mulDivCeil,
  mulDivNearest,
  mulDivTrunc,
  mulShiftRound,
} from "./math/products.js";
export { drawBetween, drawWord, seedRandom, type Draw, type Random } from "./math/random.js";
export {
  absolute,
  add,
  along,
  clampEach,
  cross,
  dot,
  equal,
  isNoLongerThan,
  isZero,
  length,
  negate,
  normalise,
  perp,
  project,
  rotate,
  rotation,
  subtract,
  unrotate,
  vector,
  X_AXIS,
  Y_AXIS,
  ZERO,
  type Vector,
} from "./math/vector.js";

// Physics
export { makeBody, type Body, type BodyType } from "./physics/body.js";
export {
  DEFAULT_CHARACTER_SETTINGS,
  findCharacter,
  type Character,
  type CharacterSettings,
  type Surface,
} from "./physics/character/character.js";
export { makeCollider, type Collider, type Outline } from "./physics/colliders/collider.js";
export { findGeometry, type Geometry } from "./physics/colliders/geometry.js";
export type { CastHit } from "./physics/geometry/cast.js";
export type { Pose } from "./physics/geometry/figure.js";
export type { RayEntry } from "./physics/geometry/ray.js";
export {
  DEFAULT_JOINT,
  findJoint,
  jointAt,
  type CachedJoint,
  type Joint,
  type JointKind,
} from "./physics/joints/joint.js";
export { readJoint, type JointReading } from "./physics/joints/reading.js";
export { isLegalBody } from "./physics/limits.js";
export { centralLoad, type Load, type WideVector } from "./physics/load.js";
export {
  castQuery,
  colliderOverlapQuery,
  colliderPointQuery,
  overlapQuery,
  pointQuery,
  rayQuery,
  type ColliderId,
  type QueryFigure,
  type QueryFilter,
  type RayHit,
} from "./physics/queries.js";
export { DEFAULT_SETTINGS, type Settings } from "./physics/settings.js";
export {
  box,
  capsule,
  circle,
  compound,
  innerRadius,
  outerRadius,
  type PlainShape,
  type Shape,
} from "./physics/shape.js";
export { stepPhysics } from "./physics/step.js";
export { structureOf, type MassData } from "./physics/structure.js";
export {
  findBody,
  type CachedContact,
  type CachedPoint,
  type Pair,
  type PhysicsEvent,
  type World,
} from "./physics/world.js";

// World
export { spawn } from "./world/bodies.js";
export { applyWorldCommand, type WorldCommand } from "./world/commands.js";
export { decodeState, encodeState, hashEvents, hashState } from "./world/encoding.js";
export type { Explosion } from "./world/explosion.js";
export {
  copyState,
  createState,
  findPlayer,
  type Input,
  type Player,
  type Scope,
  type State,
  type Value,
  type ValueKey,
} from "./world/state.js";

// Rollback
export { Clock, type Reading } from "./rollback/clock.js";
export { hashEffects, type Effect, type TickEffect } from "./rollback/effect.js";
export { readFrames, writeFrames } from "./rollback/frame-bits.js";
export { EMPTY_FRAME, type BlueprintSpawn, type Command, type Frame } from "./rollback/frame.js";
export { fits, NO_GAME, type Game, type Rules } from "./rollback/game.js";
export { InputRegistry, type StoreOutcome } from "./rollback/input-registry.js";
export {
  cleanInput,
  isDown,
  justPressed,
  justReleased,
  makeInput,
  NEUTRAL_INPUT,
  pressed,
  sameInput,
  type SeatInput,
  type TickInput,
} from "./rollback/input.js";
export { PendingEffects, type Notice } from "./rollback/pending-effects.js";
export { Match } from "./rollback/match.js";
export { DEFAULT_PREDICTION, Predictor, type PredictionOptions } from "./rollback/predictor.js";
export {
  playReplay,
  readReplay,
  writeReplay,
  type DesyncReport,
  type RecordedTick,
  type Replay,
} from "./rollback/replay.js";
export { Sampler } from "./rollback/sampler.js";
export {
  EMPTY_SCHEMA,
  encodeSchema,
  hashSchema,
  layoutOf,
  numbered,
  SCHEMA_FORMAT,
  type Blueprint,
  type BlueprintExtras,
  type BlueprintPart,
  type Layout,
  type Schema,
  type Variable,
} from "./rollback/schema.js";
export { StateRegistry } from "./rollback/state-registry.js";
export { addTicks, isAfter, ticksBetween } from "./rollback/ticks.js";

// Wire
export { readInputs, writeInputs } from "./wire/inputs.js";
export { decodePacket, encodePacket } from "./wire/packet-bytes.js";
export {
  WIRE_VERSION,
  type Packet,
  type PacketKind,
  type Reason,
  type Replication,
} from "./wire/packet.js";
export type { Progress } from "./wire/pieces.js";
export {
  MAX_SNAPSHOT_EFFECTS,
  readSnapshot,
  writeSnapshot,
  type Snapshot,
} from "./wire/snapshot.js";

// Net
export { Client, type ClientOptions } from "./net/client/client.js";
export type { ClientStage } from "./net/client/stages.js";
export { Server, type Datagram, type ServerOptions } from "./net/server/server.js";
export type { MatchOptions } from "./net/server/tick-loop.js";

// Games
export { Authority, type HostedGame } from "./games/authority.js";
export { DRILL } from "./games/drill.js";
export { SOCCER } from "./games/soccer/soccer.js";

// Rooms
export { PARLOUR } from "./games/parlour.js";
export { RoomClient, type RoomClientOptions } from "./rooms/client/room-client.js";
export {
  hides,
  NO_DECLARATIONS,
  seenBy,
  withRoom,
  type Audience,
  type Declarations,
  type Field,
  type MessageType,
  type Subject,
  type Visibility,
} from "./rooms/declarations.js";
export { blend, type Moment } from "./rooms/drawing/blend.js";
export { Corrections, type Offset } from "./rooms/drawing/corrections.js";
export { Playhead } from "./rooms/drawing/playhead.js";
export {
  asRoomGame,
  type Admission,
  type Admitted,
  type RoomGame,
  type RoomLogic,
} from "./rooms/game.js";
export { showsBody, showsEffect, type Viewer } from "./rooms/interest.js";
export type { Owner } from "./rooms/inventory/owner-list.js";
export { allowsByDefault } from "./rooms/inventory/requests.js";
export {
  readOpenBodies,
  readStacks,
  slotAudiences,
  slotVariables,
  writeSlotCount,
} from "./rooms/inventory/slots.js";
export type { Stack } from "./rooms/inventory/stacks.js";
export type { Action, Outcome, Result, Step } from "./rooms/inventory/step.js";
export { transact } from "./rooms/inventory/transaction.js";
export {
  readVault,
  readVaultFile,
  writeVault,
  type VaultFile,
} from "./rooms/inventory/vault-file.js";
export { Vault, type VaultEntry, type VaultKey } from "./rooms/inventory/vault.js";
export { EVERYONE, SERVER_IDENTITY } from "./rooms/protocol/identity.js";
export {
  decodeLetter,
  encodeLetter,
  type Answer,
  type Letter,
  type Member,
  type Round,
} from "./rooms/protocol/letters.js";
export {
  decodeRoomPacket,
  encodeRoomPacket,
  type Profile,
  type RoomPacket,
} from "./rooms/protocol/packets.js";
export { readValues, writeValues, type FieldValue, type Message } from "./rooms/protocol/values.js";
export { rewind, type Rewound } from "./rooms/rewind.js";
export { RoomServer, type RoomServerOptions } from "./rooms/server/room-server.js";
export type { RoomSettings } from "./rooms/server/room.js";
export { viewOf } from "./rooms/view.js";

// Tuning
export { Adjuster, type PongSample, type Steering } from "./tuning/adjuster.js";
export { Bucket } from "./tuning/bucket.js";
export type { Estimate } from "./tuning/estimate.js";
export { Meter } from "./tuning/meter.js";
export { Transfer } from "./tuning/transfer.js";
export { InputWindow, type TickRun } from "./tuning/window.js";

// Links
export type { Confirmation } from "./links/confirmation.js";
export { RateController } from "./links/controller.js";
export { DriftTracker } from "./links/drift.js";
export { InputDelay, type DelaySettings } from "./links/input-delay.js";
export { Pacer, type Priority } from "./links/pacer.js";
export type { ClientPolicyOptions, Policy, ServerPolicyOptions } from "./links/policy.js";
export { stampOf, withStamp, type Stamp } from "./links/stamp.js";

// Sealing
export { SealedChannel, type ChannelKeys, type Content, type Opened } from "./sealing/channel.js";
export { SealingClient, type SealingClientOptions, type SealingStage } from "./sealing/client.js";
export { keyPairOf, secureRandom, type KeyPair, type RandomSource } from "./sealing/primitives.js";
export {
  DEFAULT_SEALING_LIMITS,
  SealingServer,
  type CarrierDatagram,
  type SealingLimits,
  type SealingServerOptions,
} from "./sealing/server.js";
export type { EndCause, SealingEvent } from "./sealing/side.js";
