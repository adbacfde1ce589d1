/** The three messages of Noise's pattern XX. A null is a message that fails. [sealing.noise] */

import { utf8 } from "../world/bytes.js";
import { concatBytes, KEY_BYTES, TAG_BYTES, type KeyPair } from "./primitives.js";
import {
  decryptAndHash,
  encryptAndHash,
  mixHash,
  mixKey,
  type Processed,
  type Transcript,
} from "./transcript.js";

export const PROLOGUE = utf8("ActionNet sealing 1");
export const ENCRYPTED_KEY_BYTES = KEY_BYTES + TAG_BYTES;

/** What the initiator learns from the second message. `bytes` is the payload. */
export interface SecondMessage extends Processed {
  readonly ephemeralKey: Uint8Array;
  readonly staticKey: Uint8Array;
}

/** `→ e`. Nothing is encrypted yet, so the reader follows the same steps as the writer. */
export function firstMessage(
  transcript: Transcript,
  ephemeralKey: Uint8Array,
  payload: Uint8Array,
): Processed {
  return after(ephemeralKey, encryptAndHash(mixHash(transcript, ephemeralKey), payload));
}

/** `← e, ee, s, es` */
export function writeSecond(
  transcript: Transcript,
  own: { readonly lasting: KeyPair; readonly ephemeral: KeyPair },
  otherEphemeral: Uint8Array,
  payload: Uint8Array,
): Processed | null {
  const { key, secret } = own.ephemeral;
  const mixed = mixKey(mixHash(transcript, key), secret, otherEphemeral);
  const rest = mixed && writeStatic(mixed, own.lasting, otherEphemeral, payload);
  return rest && after(key, rest);
}

export function readSecond(
  transcript: Transcript,
  ephemeralSecret: Uint8Array,
  message: Uint8Array,
): SecondMessage | null {
  const ephemeralKey = Uint8Array.from(message.subarray(0, KEY_BYTES));
  const rest = message.subarray(KEY_BYTES);
  const mixed = mixKey(mixHash(transcript, ephemeralKey), ephemeralSecret, ephemeralKey);
  const proof = mixed && readStatic(mixed, ephemeralSecret, rest);
  if (proof === null) return null;
  const payload = readPayload(proof, rest);
  return payload && { ...payload, ephemeralKey, staticKey: proof.bytes };
}

/** `s, se` and the payload: all of the third message. The second ends in the same way. */
export function writeStatic(
  transcript: Transcript,
  lasting: KeyPair,
  otherEphemeral: Uint8Array,
  payload: Uint8Array,
): Processed | null {
  const key = encryptAndHash(transcript, lasting.key);
  const mixed = mixKey(key.transcript, lasting.secret, otherEphemeral);
  return mixed && after(key.bytes, encryptAndHash(mixed, payload));
}

/** It reads the first 48 bytes of what `writeStatic` wrote. `bytes` is the static key. */
export function readStatic(
  transcript: Transcript,
  ephemeralSecret: Uint8Array,
  message: Uint8Array,
): Processed | null {
  const key = decryptAndHash(transcript, message.subarray(0, ENCRYPTED_KEY_BYTES));
  if (key === null) return null;
  const mixed = mixKey(key.transcript, ephemeralSecret, key.bytes);
  return mixed && { transcript: mixed, bytes: key.bytes };
}

/** It reads what follows those 48 bytes. */
export function readPayload({ transcript }: Processed, message: Uint8Array): Processed | null {
  return decryptAndHash(transcript, message.subarray(ENCRYPTED_KEY_BYTES));
}

function after(prefix: Uint8Array, { transcript, bytes }: Processed): Processed {
  return { transcript, bytes: concatBytes(prefix, bytes) };
}
