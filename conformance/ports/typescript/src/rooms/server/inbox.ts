import type { Authority } from "../../games/authority.js";
import type { RoomGame } from "../game.js";
import { executeRequest } from "../inventory/requests.js";
import { compareTurns } from "../inventory/turns.js";
import { EVERYONE, SERVER_IDENTITY } from "../protocol/identity.js";
import { messageType, writeValues, type FieldValue, type Message } from "../protocol/values.js";
import type { Received } from "./connection.js";
import type { MemberRecord } from "./member.js";
import type { Roster } from "./roster.js";

/** The messages, choices and requests that wait for the next tick. */
export class Inbox {
  /** In the order of arrival. */
  readonly #waiting: ((authority: Authority) => void)[] = [];

  constructor(
    private readonly game: RoomGame,
    private readonly roster: Roster,
    private readonly onMessage?: (message: Message) => void,
  ) {}

  /** [rooms.rounds] */
  add(sender: MemberRecord, received: Received): void {
    this.#waiting.push((authority) => {
      this.#process(authority, sender, received);
    });
  }

  /** A message of the server's own. [rooms.messages] */
  send(to: bigint, number: number, values: readonly FieldValue[]): void {
    this.#forward(SERVER_IDENTITY, to, number, writeValues(this.game.room, number, values));
    if (!messageType(this.game.room, number).runsLocally) return;
    this.#waiting.push((authority) => {
      this.#giveToGame(authority, { from: SERVER_IDENTITY, number, values });
    });
  }

  /** The first part of step 4 of [rooms.rounds]. */
  process(authority: Authority): void {
    for (const action of this.#waiting.splice(0)) action(authority);
    this.#executeRequests(authority);
  }

  /** [rooms.rounds] */
  #process(authority: Authority, sender: MemberRecord, received: Received): void {
    switch (received.kind) {
      case "choose":
        this.roster.change(sender, {
          choices: sender.entry.choices.with(received.choice, received.option),
        });
        break;
      case "ready":
        this.roster.change(sender, { ready: received.ready });
        break;
      case "request":
        sender.requests.add(received);
        break;
      case "message": {
        const { peer, number, bytes, values } = received;
        const from = sender.identity;
        if (this.#giveToGame(authority, { from, number, values }))
          this.#forward(from, peer, number, bytes);
      }
    }
  }

  /** It gives false if the game forbids the message. [rooms.messages] */
  #giveToGame(authority: Authority, message: Message): boolean {
    this.onMessage?.(message);
    return this.game.roomLogic?.message?.(authority, message) ?? true;
  }

  /** A member who is away misses the message. [rooms.messages] */
  #forward(from: bigint, to: bigint, number: number, bytes: Uint8Array): void {
    for (const { identity, connection } of this.roster.members) {
      const isRecipient = to === EVERYONE ? identity !== from : identity === to;
      if (isRecipient) connection?.channel?.sendMessage({ peer: from, number, bytes });
    }
  }

  /** [rooms.turns] */
  #executeRequests(authority: Authority): void {
    const { tick } = authority.match.state;
    const asking = this.roster.members.filter(({ requests }) => !requests.isEmpty);
    asking.sort((a, b) => compareTurns(tick, a.seat, b.seat));
    for (const { seat, requests, connection } of asking) {
      const answers = requests.takeTurn((steps) =>
        executeRequest(this.game, authority, seat, steps),
      );
      connection?.channel?.sendLetter({ kind: "answers", tick, answers });
    }
  }
}
