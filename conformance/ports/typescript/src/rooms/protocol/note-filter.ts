import { isAfter, ticksBetween } from "../../rollback/ticks.js";
import type { RoomPacket } from "./packets.js";

/** A note that is this far before the highest is ignored. */
const NOTE_WINDOW = 64;

/** It finds the notes that are duplicated, or come too late. [rooms.messages] */
export class NoteFilter {
  #highest: number | null = null;
  /** The sequences in the window that have been received. */
  #received: number[] = [];
  /** For each sender, the sequence of the last `ordered` note of each message. */
  readonly #accepted = new Map<bigint, Map<number, number>>();

  /** Records a note's sequence, and gives false if the note is to be ignored. */
  receive(sequence: number): boolean {
    const highest =
      this.#highest === null || isAfter(sequence, this.#highest) ? sequence : this.#highest;
    const isRecent = (other: number): boolean => ticksBetween(other, highest) >>> 0 < NOTE_WINDOW;
    if (!isRecent(sequence) || this.#received.includes(sequence)) return false;
    this.#highest = highest;
    this.#received = [...this.#received.filter(isRecent), sequence];
    return true;
  }

  /** For an `ordered` note. */
  isInOrder(from: bigint, { sequence, number }: RoomPacket<"note">): boolean {
    const last = this.#accepted.get(from)?.get(number);
    return last === undefined || isAfter(sequence, last);
  }

  accept(from: bigint, { sequence, number }: RoomPacket<"note">): void {
    const sequences = this.#accepted.get(from) ?? new Map<number, number>();
    this.#accepted.set(from, sequences.set(number, sequence));
  }

  /** For a member who is gone. */
  forget(from: bigint): void {
    this.#accepted.delete(from);
  }
}
