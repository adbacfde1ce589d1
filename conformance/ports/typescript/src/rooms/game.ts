import type { Authority, HostedGame } from "../games/authority.js";
import type { Body } from "../physics/body.js";
import type { Effect } from "../rollback/effect.js";
import type { State } from "../world/state.js";
import { NO_DECLARATIONS, type Declarations } from "./declarations.js";
import type { Viewer } from "./interest.js";
import type { Step } from "./inventory/step.js";
import type { Member, Round } from "./protocol/letters.js";
import type { Profile } from "./protocol/packets.js";
import type { Message } from "./protocol/values.js";

/** The game's answer to a `join`. The name must be plain, and at most 48 bytes. [rooms.join] */
export type Admission = "deny" | "defer" | Admitted;

export interface Admitted extends Pick<Profile, "identity" | "name"> {
  /** Whether the peer is entitled to the identity, whatever its key. [identities.join] */
  readonly isVouched?: boolean;
}

/** The calls from a room to the game's server logic. [rooms.rounds] */
export interface RoomLogic {
  /** Unless this checks it, an identity that has no owner is only the client's claim. */
  admit?(profile: Profile): Admission;
  buildLevel?(authority: Authority, level: number): void;
  entered?(authority: Authority, member: Member): void;
  roundBegan?(authority: Authority, round: Round): void;
  /** It gives false if the message must not be forwarded. [rooms.messages] */
  message?(authority: Authority, message: Message): boolean;
  /** It replaces `allowsByDefault`. [rooms.requests] */
  allows?(state: State, seat: number, steps: readonly Step[]): boolean;
  /** For each tick. */
  tick?(authority: Authority): void;
  /** The member's player leaves on the next tick. */
  leaving?(authority: Authority, member: Member): void;
}

/** Its schema must be made by `withRoom`, from the same declarations. */
export interface RoomGame extends HostedGame {
  readonly room: Declarations;
  readonly roomLogic?: RoomLogic;
  /** These two decide for the audience `custom`. Without them, it is as `nearby`. [rooms.near] */
  showsBody?(state: State, viewer: Viewer, body: Body, isNear: boolean): boolean;
  showsEffect?(state: State, viewer: Viewer, effect: Effect, isNear: boolean): boolean;
}

/** Any game can have a room, even if it declares nothing for it. */
export function asRoomGame(game: HostedGame | RoomGame): RoomGame {
  return "room" in game ? game : { ...game, room: NO_DECLARATIONS };
}
