/** Noise's cryptographic functions, from the noble libraries. [sealing.noise] */

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";

export { concatBytes, equalBytes as equalInConstantTime } from "@noble/ciphers/utils.js";

/** The size of a key and of a secret. */
export const KEY_BYTES = 32;
/** What encryption adds to its content. */
export const TAG_BYTES = 16;
export const NO_BYTES: Uint8Array = new Uint8Array();

const REKEY_COUNTER = 2n ** 64n - 1n;

/** Each call gives 32 new bytes that nobody can guess. */
export type RandomSource = () => Uint8Array;

export const secureRandom: RandomSource = () => crypto.getRandomValues(new Uint8Array(KEY_BYTES));

export interface KeyPair {
  readonly secret: Uint8Array;
  readonly key: Uint8Array;
}

export function keyPairOf(secret: Uint8Array): KeyPair {
  return { secret, key: x25519.getPublicKey(secret) };
}

/** Null if the result is all zeros, for which the library throws. */
export function sharedSecret(secret: Uint8Array, key: Uint8Array): Uint8Array | null {
  return unlessRefused(() => x25519.getSharedSecret(secret, key));
}

export function hash(bytes: Uint8Array): Uint8Array {
  return sha256(bytes);
}

export function authenticate(key: Uint8Array, bytes: Uint8Array): Uint8Array {
  return hmac(sha256, key, bytes);
}

/** Noise's `HKDF`, with two outputs. */
export function deriveKeys(chainingKey: Uint8Array, input: Uint8Array): [Uint8Array, Uint8Array] {
  const output = hkdf(sha256, input, chainingKey, NO_BYTES, 2 * KEY_BYTES);
  return [output.slice(0, KEY_BYTES), output.slice(KEY_BYTES)];
}

/** `associated` is authenticated, but not encrypted. [sealing.data] */
export function encrypt(
  key: Uint8Array,
  counter: number | bigint,
  associated: Uint8Array,
  content: Uint8Array,
): Uint8Array {
  return chacha20poly1305(key, nonceOf(counter), associated).encrypt(content);
}

/** Null if the tag is wrong. [sealing.replay] */
export function decrypt(
  key: Uint8Array,
  counter: number,
  associated: Uint8Array,
  encrypted: Uint8Array,
): Uint8Array | null {
  const cipher = chacha20poly1305(key, nonceOf(counter), associated);
  return unlessRefused(() => cipher.decrypt(encrypted));
}

/** [sealing.rekey] */
export function rekey(key: Uint8Array): Uint8Array {
  return encrypt(key, REKEY_COUNTER, NO_BYTES, new Uint8Array(KEY_BYTES)).slice(0, KEY_BYTES);
}

/** [sealing.data] */
function nonceOf(counter: number | bigint): Uint8Array {
  const nonce = new Uint8Array(12);
  new DataView(nonce.buffer).setBigUint64(4, BigInt(counter), true);
  return nonce;
}

function unlessRefused(action: () => Uint8Array): Uint8Array | null {
  try {
    return action();
  } catch {
    return null;
  }
}
