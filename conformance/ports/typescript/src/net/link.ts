import { Pacing } from "../links/pacing.js";
import { elapsed } from "../rollback/ticks.js";
import { Meter } from "../tuning/meter.js";
import { encodePacket } from "../wire/packet-bytes.js";
import type { Packet } from "../wire/packet.js";
import { shorten } from "../wire/short-ticks.js";

/** A pong can match only this many of the latest sequences. */
const MATCH_WINDOW = 256;

/** What a side says of itself in a pong. */
export type PongStatus = Pick<Packet<"pong">, "tick" | "part" | "ahead" | "missed">;

/** One side's end of a connection: it numbers packets and matches pongs. [net.sequence] */
export class Link {
  readonly meter = new Meter();
  readonly pacing: Pacing;
  #nextSequence = 0;
  /** When each packet that still awaits a pong was sent. */
  readonly #sentAt = new Map<number, number>();

  /** `output` sends one datagram. */
  constructor(output: (bytes: Uint8Array) => void) {
    this.pacing = new Pacing(output);
  }

  /** Sends an encoded packet. Optional features use it for their own. [links.policy] */
  readonly transmit = (bytes: Uint8Array): void => {
    this.pacing.send(bytes);
  };

  /** It gives the packet's size, without any stamp. */
  send(packet: Packet): number {
    const bytes = encodePacket(packet);
    this.transmit(bytes);
    return bytes.length;
  }

  sendCopies(packet: Packet, count: number): void {
    for (let sent = 0; sent < count; sent++) this.send(packet);
  }

  /** The sequence for a packet that a pong may answer. */
  numberQuestion(now: number): number {
    const sequence = this.#number();
    this.#sentAt.set(sequence, now);
    return sequence;
  }

  ping(now: number): void {
    this.send({ kind: "ping", sequence: this.numberQuestion(now) });
  }

  answer(heard: number, pongStatus: PongStatus): void {
    this.send({
      kind: "pong",
      sequence: this.#number(),
      heard,
      loss: this.meter.loss,
      ...pongStatus,
    });
  }

  /** For every packet that comes, before it is acted on. */
  noteArrival(packet: Packet): void {
    if ("sequence" in packet) this.meter.noteArrival(packet.sequence);
  }

  /** When the packet that a pong answers was sent, or null if the pong does not match. */
  match({ heard }: Packet<"pong">, now: number): number | null {
    const sent = this.#sentAt.get(heard);
    if (sent === undefined) return null;
    this.#sentAt.delete(heard);
    this.meter.noteRoundTrip(elapsed(sent, now));
    return sent;
  }

  #number(): number {
    const sequence = this.#nextSequence;
    this.#nextSequence = shorten(sequence + 1);
    this.#sentAt.delete(shorten(sequence - MATCH_WINDOW));
    return sequence;
  }
}
