import { sameNumbers } from "../lists.js";
import { encode, uint16 } from "../world/bytes.js";
import { SealedChannel } from "./channel.js";
import { encodeHandshake } from "./datagrams.js";
import {
  ENCRYPTED_KEY_BYTES,
  firstMessage,
  PROLOGUE,
  readPayload,
  readStatic,
  writeSecond,
} from "./noise.js";
import { NO_BYTES, type KeyPair } from "./primitives.js";
import { beginTranscript, split, type Processed } from "./transcript.js";

/** What a server has once a client's `finish` has decrypted. */
export interface Authenticated {
  readonly channel: SealedChannel;
  readonly key: Uint8Array;
  readonly greeting: Uint8Array;
}

/** The cryptography of one handshake on a server. [sealing.noise] */
export class Responder {
  /** The first 48 bytes of a `finish`, once they have decrypted, and the key in them. */
  #fixed: { readonly encrypted: Uint8Array; readonly proof: Processed } | null = null;

  private constructor(
    readonly slot: number,
    private readonly ephemeralSecret: Uint8Array,
    private readonly second: Processed,
  ) {}

  /** Null if an X25519 result is all zeros. [sealing.initiation] */
  static begin(
    own: { readonly lasting: KeyPair; readonly ephemeral: KeyPair },
    clientEphemeral: Uint8Array,
    slot: number,
  ): Responder | null {
    const { transcript } = firstMessage(beginTranscript(PROLOGUE), clientEphemeral, NO_BYTES);
    const second = writeSecond(transcript, own, clientEphemeral, encode(uint16, slot));
    return second && new Responder(slot, own.ephemeral.secret, second);
  }

  /** [sealing.datagrams] */
  get response(): Uint8Array {
    return encodeHandshake({ kind: "response", message: this.second.bytes });
  }

  /** Null if the message fails. [sealing.finish] */
  readFinish(message: Uint8Array): Authenticated | null {
    const proof = this.#readKey(message);
    if (proof === null) return null;
    const payload = readPayload(proof, message);
    if (payload === null) return null;
    const [receiving, sending] = split(payload.transcript);
    const channel = new SealedChannel({ sending, receiving, slot: this.slot });
    return { channel, key: proof.bytes, greeting: payload.bytes };
  }

  /** Only the first key is used, which bounds the work of a handshake. [sealing.finish] */
  #readKey(message: Uint8Array): Processed | null {
    const encrypted = message.slice(0, ENCRYPTED_KEY_BYTES);
    if (this.#fixed !== null) {
      return sameNumbers(this.#fixed.encrypted, encrypted) ? this.#fixed.proof : null;
    }
    const proof = readStatic(this.second.transcript, this.ephemeralSecret, message);
    if (proof !== null) this.#fixed = { encrypted, proof };
    return proof;
  }
}
