import { attempt, ensure } from "../../errors.js";
import type { Pacer } from "../../links/pacer.js";
import { addTicks } from "../../rollback/ticks.js";
import type { Declarations } from "../declarations.js";
import { decodeLetter, encodeLetter, type Letter } from "./letters.js";
import { NoteFilter } from "./note-filter.js";
import { encodeRoomPacket, type EncodedMessage, type RoomPacket } from "./packets.js";
import { StreamReceiver } from "./stream-receiver.js";
import { StreamSender } from "./stream-sender.js";
import { messageType, readValues, type FieldValue } from "./values.js";

/** One side's end of a member's connection: its two streams, and its notes. */
export class Channel {
  readonly sender = new StreamSender();
  readonly receiver = new StreamReceiver();
  readonly notes = new NoteFilter();
  #nextNote = 0;

  constructor(
    private readonly room: Declarations,
    private readonly transmit: (bytes: Uint8Array) => void,
    private readonly currentPacer: () => Pacer | null,
  ) {}

  /** [rooms.packets] */
  send(packet: RoomPacket): void {
    this.transmit(encodeRoomPacket(packet));
  }

  /** It goes out with the next `flush`. [rooms.stream] */
  sendLetter(letter: Letter): void {
    this.sender.queue(encodeLetter(letter));
  }

  /** A note that may not be sent is dropped. [rooms.messages] [links.sending] */
  sendMessage({ peer, number, bytes }: EncodedMessage): void {
    if (messageType(this.room, number).delivery === "reliable") {
      this.sendLetter({ kind: "message", peer, number, bytes });
    } else if (this.currentPacer()?.maySend("bulk") ?? true) {
      this.send({ kind: "note", sequence: this.#nextNote, peer, number, bytes });
      this.#nextNote = addTicks(this.#nextNote, 1);
    }
  }

  /** For the end of each update. [rooms.stream] */
  flush(now: number): void {
    const receipt = this.receiver.takeReceipt();
    if (receipt !== null) this.send(receipt);
    const pacer = this.currentPacer();
    const due = pacer === null ? this.sender.takeDue(now) : this.sender.takePaced(now, pacer);
    for (const packet of due) this.send(packet);
  }

  /**
   * Passes each complete letter to `take`, which gives false if the letter must wait, and throws
   * if it is invalid. The result is false if the other side has misbehaved. [rooms.letters]
   */
  readLetters(take: (letter: Letter) => boolean): boolean {
    const readAll = (): true => {
      for (let bytes = this.receiver.peek(); bytes !== null; bytes = this.receiver.peek()) {
        if (!take(decodeLetter(bytes))) break;
        this.receiver.consume(bytes);
      }
      return true;
    };
    return attempt(readAll) ?? false;
  }

  /** It throws if the message is invalid, or has come by the wrong delivery. [rooms.messages] */
  valuesOf({ kind, number, bytes }: Letter<"message"> | RoomPacket<"note">): FieldValue[] {
    const isReliable = messageType(this.room, number).delivery === "reliable";
    ensure(isReliable === (kind === "message"), "malformed");
    return readValues(this.room, number, bytes);
  }

  /** Whether a valid note is used. `mayAccept` is the side's own last check. [rooms.messages] */
  acceptNote(from: bigint, note: RoomPacket<"note">, mayAccept: () => boolean): boolean {
    const isOrdered = messageType(this.room, note.number).delivery === "ordered";
    if (!this.notes.receive(note.sequence)) return false;
    if ((isOrdered && !this.notes.isInOrder(from, note)) || !mayAccept()) return false;
    if (isOrdered) this.notes.accept(from, note);
    return true;
  }
}
