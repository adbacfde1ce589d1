import { sameNumbers } from "../lists.js";
import type { SealedChannel } from "./channel.js";
import { CHALLENGE_BYTES, type Meaning } from "./control.js";
import { equalInConstantTime, type RandomSource } from "./primitives.js";

/** A client that a server has authenticated and admitted. [sealing.session] */
export interface Session {
  readonly peer: number;
  readonly slot: number;
  readonly origin: number;
  /** The client's lasting key. */
  readonly key: Uint8Array;
  readonly channel: SealedChannel;
  path: Uint8Array;
  /** Another path, which has not answered its challenge yet. [sealing.paths] */
  candidate: { readonly path: Uint8Array; readonly challenge: Uint8Array } | null;
  /** When it began, or last accepted a datagram. */
  heardAt: number;
}

/** Whether the content proves the candidate's path. [sealing.paths] */
export function isAnswer({ candidate }: Session, path: Uint8Array, content: Meaning): boolean {
  return (
    content.kind === "answer" &&
    candidate !== null &&
    sameNumbers(candidate.path, path) &&
    equalInConstantTime(candidate.challenge, content.bytes)
  );
}

/** Makes the path the candidate, unless it is already, and gives its challenge. [sealing.paths] */
export function challengeFor(session: Session, path: Uint8Array, random: RandomSource): Uint8Array {
  if (session.candidate === null || !sameNumbers(session.candidate.path, path)) {
    const challenge = random().subarray(0, CHALLENGE_BYTES);
    session.candidate = { path: Uint8Array.from(path), challenge };
  }
  return session.candidate.challenge;
}
