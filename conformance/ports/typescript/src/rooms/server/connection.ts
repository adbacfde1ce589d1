import { attempt, ensure, fail } from "../../errors.js";
import type { Peer } from "../../net/server/peer.js";
import { declaresOption, type Declarations } from "../declarations.js";
import { Allowances } from "../protocol/allowances.js";
import { Channel } from "../protocol/channel.js";
import type { Letter } from "../protocol/letters.js";
import type { EncodedMessage, RoomPacket } from "../protocol/packets.js";
import { messageType, type FieldValue } from "../protocol/values.js";
import type { MemberRecord } from "./member.js";

/** Something valid that a member has sent. */
export type Received =
  | Letter<"choose" | "ready" | "request">
  | (Letter<"message"> & { readonly values: readonly FieldValue[] });

/** The server's allowances hold twice as much as a client's. [rooms.rates] */
const ALLOWANCE_SECONDS = 2;

/** The server's end of one connection of a member. It checks all that the member sends. */
export class Connection {
  /** Null for a guest, which is sent no letters. [rooms.join] */
  readonly channel: Channel | null;
  readonly #allowances: Allowances;
  #firstLettersBytes = 0;

  constructor(
    private readonly room: Declarations,
    readonly member: MemberRecord,
    readonly peer: Peer,
    private readonly deliver: (received: Received) => void,
    now: number,
  ) {
    const { transmit, pacing } = peer.link;
    this.channel = member.entry.bot ? null : new Channel(room, transmit, () => pacing.pacer);
    this.#allowances = new Allowances(room, ALLOWANCE_SECONDS, now);
  }

  /** Whether the first letters are acknowledged, so that snapshots may follow. [rooms.roster] */
  get isReady(): boolean {
    return (this.channel?.sender.acknowledged ?? 0) >= this.#firstLettersBytes;
  }

  get isOverloaded(): boolean {
    return this.channel?.sender.isFull ?? false;
  }

  /** [rooms.roster] */
  sendFirstLetters(letters: readonly Letter[]): void {
    for (const letter of letters) this.channel?.sendLetter(letter);
    this.#firstLettersBytes = this.channel?.sender.backlog ?? 0;
  }

  /** It gives false if the peer has misbehaved. [rooms.stream] */
  receive(packet: RoomPacket<"stream" | "receipt" | "note">, now: number): boolean {
    const { channel } = this;
    if (channel === null) return true;
    if (packet.kind === "note") return this.#takeNote(channel, packet, now);
    if (packet.kind === "stream") channel.receiver.add(packet);
    else channel.sender.noteReceipt(packet.have);
    this.member.hasRoster ||= this.isReady;
    return true;
  }

  /**
   * A letter waits until there is an allowance for it. It gives false for misbehaviour.
   * [rooms.rates]
   */
  readLetters(now: number): boolean {
    const { channel } = this;
    this.#allowances.refill(now);
    if (channel === null) return true;
    return channel.readLetters((letter) => {
      const received = this.#checkLetter(channel, letter);
      const isAllowed = this.#allowances.take(
        letter.kind === "message" ? letter.number : null,
        now,
      );
      if (isAllowed) this.deliver(received);
      return isAllowed;
    });
  }

  /** [rooms.messages] */
  #takeNote(channel: Channel, note: RoomPacket<"note">, now: number): boolean {
    const received = attempt(() => this.#checkMessage(note, channel.valuesOf(note)));
    if (received === undefined) return false;
    const isAllowed = (): boolean => this.#allowances.take(note.number, now);
    if (channel.acceptNote(this.member.identity, note, isAllowed)) this.deliver(received);
    return true;
  }

  /** It throws for a letter that a client may not send. [rooms.letters] */
  #checkLetter(channel: Channel, letter: Letter): Received {
    switch (letter.kind) {
      case "message":
        return this.#checkMessage(letter, channel.valuesOf(letter));
      case "choose":
        ensure(declaresOption(this.room, letter.choice, letter.option), "undeclared");
        return letter;
      case "ready":
      case "request":
        return letter;
      default:
        return fail("malformed");
    }
  }

  /** [rooms.messages] */
  #checkMessage({ peer, number, bytes }: EncodedMessage, values: readonly FieldValue[]): Received {
    ensure(messageType(this.room, number).sender === "anyone", "out_of_range");
    return { kind: "message", peer, number, bytes, values };
  }
}
