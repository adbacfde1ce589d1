/** A server and a client with a room, each noting what its game is given for the next news. */

import type { MatchOptions } from "../net/server/tick-loop.js";
import { RoomClient } from "../rooms/client/room-client.js";
import type { RoomGame } from "../rooms/game.js";
import type { Answer } from "../rooms/protocol/letters.js";
import type { Profile } from "../rooms/protocol/packets.js";
import type { Message } from "../rooms/protocol/values.js";
import { RoomServer } from "../rooms/server/room-server.js";
import type { RoomSettings } from "../rooms/server/room.js";
import { encode, repeated, uint64 } from "../world/bytes.js";
import { ClientEndpoint, ServerEndpoint } from "./endpoints.js";
import { answer, member, message, round } from "./forms/rooms.js";
import { list, nullable, record } from "./json.js";

const REWIND_TICKS = 30;
/** No vector depends on the identities that a server chooses, so they count up from here. */
const FIRST_CHOSEN_IDENTITY = 2n ** 62n;

const news = record({
  roster: list(member),
  round: nullable(round),
  messages: list(message),
  answers: list(answer),
});

export class RoomServerEndpoint extends ServerEndpoint {
  readonly room: RoomServer;
  /** The key of each peer that has one. */
  readonly keys = new Map<number, Uint8Array>();
  readonly #messages: Message[] = [];

  constructor(
    match: MatchOptions & { game: RoomGame },
    settings: RoomSettings,
    challenge: number,
    now: number,
  ) {
    super();
    let nextIdentity = FIRST_CHOSEN_IDENTITY;
    this.room = new RoomServer(
      {
        ...match,
        ...this.callbacks(challenge),
        settings,
        rewindTicks: REWIND_TICKS,
        policy: "steady",
        keyOf: (peer) => this.keys.get(peer) ?? null,
        makeToken: () => encode(repeated(uint64), [BigInt(challenge), BigInt(challenge)]),
        makeIdentity: () => nextIdentity++,
        onMessage: (given) => this.#messages.push(given),
      },
      now,
    );
  }

  get server(): RoomServer["server"] {
    return this.room.server;
  }

  takeNews(): unknown {
    const { roster, round: current } = this.room;
    return news.write({ roster, round: current, messages: this.#messages.splice(0), answers: [] });
  }
}

export class RoomClientEndpoint extends ClientEndpoint {
  readonly room: RoomClient;
  readonly #messages: Message[] = [];
  readonly #answers: Answer[] = [];

  constructor(game: RoomGame, profile: Profile, now: number) {
    super();
    this.room = new RoomClient(
      {
        game,
        profile,
        send: this.send,
        policy: "steady",
        onMessage: (given) => this.#messages.push(given),
        onAnswer: (given) => this.#answers.push(given),
      },
      now,
    );
  }

  get client(): RoomClient["client"] {
    return this.room.client;
  }

  takeNews(): unknown {
    const { roster, round: current } = this.room;
    return news.write({
      roster,
      round: current,
      messages: this.#messages.splice(0),
      answers: this.#answers.splice(0),
    });
  }
}
