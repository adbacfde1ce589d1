/** Identities, tokens and names. [rooms.join] [rooms.packets] */

import { MAX_SEATS } from "../../physics/body.js";
import type { Codec } from "../../world/bytes.js";

/** As a sender or a recipient. [rooms.messages] */
export const SERVER_IDENTITY = 0n;
/** As a recipient. */
export const EVERYONE = 2n ** 64n - 1n;
/** The identities above it are reserved. */
export const MAX_CLAIMED_IDENTITY = botIdentity(MAX_SEATS) - 1n;

export const TOKEN_BYTES = 16;
const MAX_NAME_BYTES = 48;

export const token: Codec<Uint8Array> = {
  write(output, bytes) {
    output.bytes(bytes);
  },
  read: (input) => Uint8Array.from(input.bytes(TOKEN_BYTES)),
};

/** For a guest, or a player of the state that the server began with. */
export function botIdentity(seat: number): bigint {
  return EVERYONE - BigInt(seat);
}

export function compareIdentities(a: { identity: bigint }, b: { identity: bigint }): number {
  return Number(a.identity - b.identity);
}

/** Well-formed UTF-8 with no control character. */
export function isPlain(text: Uint8Array): boolean {
  try {
    return !/\p{Cc}/u.test(new TextDecoder("utf-8", { fatal: true }).decode(text));
  } catch {
    return false;
  }
}

export function isLegalName(name: Uint8Array): boolean {
  return name.length <= MAX_NAME_BYTES && isPlain(name);
}
