/** The packets that tell a player that only one side seals. [sealing.plaintext] */

import { sameNumbers } from "../lists.js";
import { inRange } from "../math/integer.js";
import { encodePacket } from "../wire/packet-bytes.js";
import { HELLO_PADDING_BYTES, MAX_PACKET_BYTES } from "../wire/packet.js";
import { utf8 } from "../world/bytes.js";

const NO_SUCH_VERSION = 0xffff;
/** The kind of a `hello`, and its four letters. */
const HELLO_PREFIX_BYTES = 5;
const REFUSAL_KIND = 3;

/** A `hello` that every plaintext server refuses. */
export function plaintextQuestion(): Uint8Array {
  return encodePacket({
    kind: "hello",
    lowest: NO_SUCH_VERSION,
    highest: NO_SUCH_VERSION,
    features: 0,
    schema: 0,
    bytes: new Uint8Array(HELLO_PADDING_BYTES),
  });
}

export function plaintextGoodbye(): Uint8Array {
  const text =
    "It accepts only encrypted connections. Update the game, or turn off its plaintext option.";
  return encodePacket({ kind: "goodbye", reason: "other_version", text: utf8(text) });
}

const HELLO = plaintextQuestion();

export function isLikeHello(bytes: Uint8Array): boolean {
  return (
    inRange(bytes.length, HELLO.length, MAX_PACKET_BYTES) &&
    sameNumbers(bytes.subarray(0, HELLO_PREFIX_BYTES), HELLO.subarray(0, HELLO_PREFIX_BYTES))
  );
}

export function isLikeRefusal(bytes: Uint8Array): boolean {
  return bytes[0] === REFUSAL_KIND;
}
