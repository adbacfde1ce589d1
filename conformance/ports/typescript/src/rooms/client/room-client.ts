import { attempt, ensure } from "../../errors.js";
import { inRange } from "../../math/integer.js";
import { Client, type ClientOptions } from "../../net/client/client.js";
import { declaresOption } from "../declarations.js";
import type { RoomGame } from "../game.js";
import { MAX_STEPS, type Step } from "../inventory/step.js";
import { Allowances } from "../protocol/allowances.js";
import { Channel } from "../protocol/channel.js";
import type { Answer, Letter, Member, Round } from "../protocol/letters.js";
import {
  decodeRoomPacket,
  ROOMS_FEATURE,
  type Profile,
  type RoomPacket,
} from "../protocol/packets.js";
import { messageType, writeValues, type FieldValue, type Message } from "../protocol/values.js";
import { Membership } from "./membership.js";

export interface RoomClientOptions extends ClientOptions {
  readonly game: RoomGame;
  readonly profile: Profile;
  readonly onMessage?: (message: Message) => void;
  /** It is called once the ghost shows what the request did. [rooms.rounds] */
  readonly onAnswer?: (answer: Answer) => void;
}

/** A client that joins a room. A method that sends throws `out_of_range` if it may not send now. */
export class RoomClient {
  /** Give the datagrams and the updates to this. */
  readonly client: Client;
  readonly #channel: Channel;
  readonly #membership: Membership;
  readonly #allowances: Allowances;

  constructor(
    private readonly options: RoomClientOptions,
    now: number,
  ) {
    const { room } = options.game;
    this.#channel = new Channel(
      room,
      (bytes) => {
        if (this.client.stage !== "ended") this.client.transmit(bytes);
      },
      () => this.client.pacer,
    );
    this.#membership = new Membership(room, options.profile);
    this.#allowances = new Allowances(room, 1, now);
    this.client = new Client(options, now, {
      mask: ROOMS_FEATURE,
      askForSeat: (challenge) => {
        this.#channel.send({ ...options.profile, kind: "join", challenge });
      },
      receive: (bytes) => this.#receive(bytes),
      update: () => {
        this.#update();
      },
      flush: () => {
        this.#channel.flush(this.client.now);
      },
    });
  }

  /** A new client with this profile returns as the same member. [rooms.join] */
  get profile(): Profile {
    return this.#membership.profile;
  }

  /** In order of identity. It is empty until all of it has arrived. [rooms.roster] */
  get roster(): readonly Member[] {
    return this.#membership.hasRoster ? this.#membership.roster : [];
  }

  /** Null until the roster has arrived. */
  get round(): Round | null {
    return this.#membership.round;
  }

  /** To `SERVER_IDENTITY`, to one member, or to `EVERYONE`. [rooms.messages] */
  send(to: bigint, number: number, values: readonly FieldValue[]): void {
    const { room } = this.options.game;
    const bytes = writeValues(room, number, values);
    const { sender, runsLocally } = messageType(room, number);
    ensure(sender === "anyone", "out_of_range");
    this.#takeAllowance(number);
    this.#channel.sendMessage({ peer: to, number, bytes });
    if (runsLocally) this.options.onMessage?.({ from: this.profile.identity, number, values });
  }

  /** It gives the number that the answer will have. [rooms.requests] */
  request(steps: readonly Step[]): number {
    ensure(inRange(steps.length, 1, MAX_STEPS) && this.#membership.mayRequest, "out_of_range");
    this.#takeAllowance(null);
    const number = this.#membership.numberRequest();
    this.#channel.sendLetter({ kind: "request", number, steps });
    return number;
  }

  /** [rooms.roster] */
  choose(choice: number, option: number): void {
    ensure(declaresOption(this.options.game.room, choice, option), "undeclared");
    this.#takeAllowance(null);
    this.#channel.sendLetter({ kind: "choose", choice, option });
  }

  /** [rooms.roster] */
  setReady(ready: boolean): void {
    this.#takeAllowance(null);
    this.#channel.sendLetter({ kind: "ready", ready });
  }

  /** A client that has ended still accepts messages and letters. [rooms.rates] [rooms.stream] */
  #takeAllowance(message: number | null): void {
    ensure(this.#membership.hasRoster && !this.#channel.sender.isFull, "out_of_range");
    ensure(this.#allowances.take(message, this.client.now), "out_of_range");
  }

  /** It gives true for a packet that ends a silence, which a `join` does not. [rooms.packets] */
  #receive(bytes: Uint8Array): boolean {
    const packet = attempt(() => decodeRoomPacket(bytes));
    if (packet?.kind === "join") return false;
    if (this.client.seat === null) return packet !== undefined;
    if (packet?.kind === "stream") this.#channel.receiver.add(packet);
    if (packet?.kind === "receipt") this.#channel.sender.noteReceipt(packet.have);
    if (packet?.kind === "note") this.#takeNote(packet);
    return packet !== undefined;
  }

  /** [rooms.stream] [rooms.rounds] */
  #update(): void {
    const { now, predictor } = this.client;
    const messages: Message[] = [];
    const isLegal = this.#channel.readLetters((letter) => {
      messages.push(...this.#takeLetter(letter));
      return true;
    });
    this.#allowances.refill(now);
    // The game is called outside `readLetters`, which would blame the server for its errors.
    for (const message of messages) this.options.onMessage?.(message);
    if (!isLegal) {
      this.client.quit("misbehaved");
      return;
    }
    const answers = predictor === null ? [] : this.#membership.catchUp(predictor.ghost.state.tick);
    for (const answer of answers) this.options.onAnswer?.(answer);
    this.#channel.flush(now);
  }

  /** It gives the letter's message, if the letter has one for the game. [rooms.messages] */
  #takeLetter(letter: Letter): Message[] {
    if (letter.kind === "message") {
      const values = this.#channel.valuesOf(letter);
      const { peer: from, number } = letter;
      return this.#membership.knows(from) ? [{ from, number, values }] : [];
    }
    if (letter.kind === "gone") this.#channel.notes.forget(letter.identity);
    this.#membership.take(letter);
    return [];
  }

  /** [rooms.messages] */
  #takeNote(note: RoomPacket<"note">): void {
    const { peer: from, number } = note;
    const values = attempt(() => this.#channel.valuesOf(note));
    if (values === undefined) this.client.quit("misbehaved");
    else if (this.#channel.acceptNote(from, note, () => this.#membership.knows(from))) {
      this.options.onMessage?.({ from, number, values });
    }
  }
}
