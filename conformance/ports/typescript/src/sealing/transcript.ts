/**
 * Noise's `SymmetricState`. Each function gives a new one, so a message that fails changes
 * nothing. [sealing.noise]
 */

import { utf8 } from "../world/bytes.js";
import {
  concatBytes,
  decrypt,
  deriveKeys,
  encrypt,
  hash,
  NO_BYTES,
  sharedSecret,
} from "./primitives.js";

/** It has exactly 32 bytes, so Noise neither pads it nor hashes it. */
const PROTOCOL_NAME = utf8("Noise_XX_25519_ChaChaPoly_SHA256");

export interface Transcript {
  readonly hash: Uint8Array;
  readonly chainingKey: Uint8Array;
  /** Null until the first X25519 result. */
  readonly key: Uint8Array | null;
  readonly counter: number;
}

/** Bytes that were written or read, and the transcript after them. */
export interface Processed {
  readonly transcript: Transcript;
  readonly bytes: Uint8Array;
}

export function beginTranscript(prologue: Uint8Array): Transcript {
  const first = { hash: PROTOCOL_NAME, chainingKey: PROTOCOL_NAME, key: null, counter: 0 };
  return mixHash(first, prologue);
}

export function mixHash(transcript: Transcript, bytes: Uint8Array): Transcript {
  return { ...transcript, hash: hash(concatBytes(transcript.hash, bytes)) };
}

/** `MixKey` of an X25519 result. Null if that result is all zeros. */
export function mixKey(
  transcript: Transcript,
  secret: Uint8Array,
  otherKey: Uint8Array,
): Transcript | null {
  const shared = sharedSecret(secret, otherKey);
  if (shared === null) return null;
  const [chainingKey, key] = deriveKeys(transcript.chainingKey, shared);
  return { hash: transcript.hash, chainingKey, key, counter: 0 };
}

export function encryptAndHash(transcript: Transcript, content: Uint8Array): Processed {
  const { key, counter } = transcript;
  const bytes = key === null ? content : encrypt(key, counter, transcript.hash, content);
  return { transcript: mixHash({ ...transcript, counter: counter + 1 }, bytes), bytes };
}

/** Null if the bytes do not decrypt. */
export function decryptAndHash(transcript: Transcript, sent: Uint8Array): Processed | null {
  const { key, counter } = transcript;
  const bytes = key === null ? sent : decrypt(key, counter, transcript.hash, sent);
  if (bytes === null) return null;
  return { transcript: mixHash({ ...transcript, counter: counter + 1 }, sent), bytes };
}

/** The key that the initiator sends with, and then the responder's. */
export function split({ chainingKey }: Transcript): [Uint8Array, Uint8Array] {
  return deriveKeys(chainingKey, NO_BYTES);
}
