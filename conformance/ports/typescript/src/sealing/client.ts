import { ensure } from "../errors.js";
import { sameNumbers } from "../lists.js";
import { MS, SECOND } from "../rollback/ticks.js";
import { decode, uint16 } from "../world/bytes.js";
import { SealedChannel, type Content } from "./channel.js";
import {
  CHALLENGE_BYTES,
  CLOSE_COPIES,
  controlMessage,
  engineMessage,
  meaningOf,
} from "./control.js";
import {
  COOKIE_BYTES,
  decodeHandshake,
  ECHO_BYTES,
  encodeHandshake,
  MAX_GREETING_BYTES,
  PADDING_BYTES,
  SLOT_COUNT,
  type HandshakeDatagram,
} from "./datagrams.js";
import { firstMessage, PROLOGUE, readSecond, writeStatic, type SecondMessage } from "./noise.js";
import { isLikeRefusal, plaintextQuestion } from "./plaintext.js";
import { keyPairOf, NO_BYTES, secureRandom, type KeyPair } from "./primitives.js";
import { Uptime, type EndCause, type SideOptions } from "./side.js";
import { beginTranscript, split, type Transcript } from "./transcript.js";

export type SealingStage = "initiating" | "finishing" | "connected" | "ended";

export interface SealingClientOptions extends SideOptions {
  /** Sends one datagram to the server. */
  readonly send: (bytes: Uint8Array) => void;
  /** The key that the server must have. Without it, the client accepts any server. */
  readonly serverKey?: Uint8Array;
  /** At most 64 bytes for the server's engine. */
  readonly greeting?: Uint8Array;
}

const SERVER_PEER = 1;
const REPEAT_PERIOD = 50 * MS;
const ANSWER_PERIOD = 100 * MS;
const PROBE_PERIOD = 250 * MS;
/** When it begins to ask whether the server is plaintext, and how often. [sealing.plaintext] */
const QUESTION_DELAY = SECOND;
const QUESTION_PERIOD = 250 * MS;
const NEVER = -Infinity;

/**
 * It owns no socket and no timer: give it each datagram, and update it, with the time.
 * [sealing.client]
 */
export class SealingClient {
  stage: SealingStage = "initiating";

  readonly #lasting: KeyPair;
  readonly #ephemeral: KeyPair;
  /** As it is after the first message. */
  readonly #transcript: Transcript;
  readonly #uptime: Uptime;
  #cookie: Uint8Array = new Uint8Array(COOKIE_BYTES);
  #hasRetried = false;
  #finish: Uint8Array | null = null;
  #channel: SealedChannel | null = null;

  #firstUpdateAt: number | null = null;
  #repeatedAt = NEVER;
  #askedAt = NEVER;
  #answered: { challenge: Uint8Array; at: number } = { challenge: NO_BYTES, at: NEVER };
  /** When it last accepted a datagram or sent a `probe`. */
  #activeAt = NEVER;

  /** It throws `out_of_range` if the greeting is too long. */
  constructor(
    private readonly options: SealingClientOptions,
    now: number,
  ) {
    ensure((options.greeting?.length ?? 0) <= MAX_GREETING_BYTES, "out_of_range");
    this.#lasting = keyPairOf(options.secret);
    this.#ephemeral = keyPairOf((options.random ?? secureRandom)());
    const first = firstMessage(beginTranscript(PROLOGUE), this.#ephemeral.key, NO_BYTES);
    this.#transcript = first.transcript;
    this.#uptime = new Uptime(now);
  }

  receive(bytes: Uint8Array, now: number): void {
    this.#uptime.advance(now);
    if (this.stage !== "initiating") {
      this.#takeData(bytes);
      return;
    }
    const datagram = decodeHandshake(bytes);
    if (datagram?.kind === "retry") this.#takeRetry(datagram);
    if (datagram?.kind === "response") this.#takeResponse(datagram);
    // [sealing.plaintext]
    if (isLikeRefusal(bytes) && this.#askedAt !== NEVER && !this.#hasRetried) {
      this.#end("plaintext");
    }
  }

  update(now: number): void {
    this.#uptime.advance(now);
    this.#firstUpdateAt ??= this.#uptime.now;
    if (this.stage === "connected") this.#probe();
    else if (this.stage !== "ended" && this.#uptime.hasPassed(REPEAT_PERIOD, this.#repeatedAt)) {
      this.#sendHandshake();
    }
    if (this.stage === "initiating") this.#askIfPlaintext(this.#firstUpdateAt);
  }

  /** Before the `connected` event, the packet is dropped. [sealing.control] */
  send(packet: Uint8Array): void {
    if (packet.length > 0) this.#seal({ control: false, bytes: packet });
  }

  /** For the game's engine. The first byte must be at least 16. [sealing.control] */
  sendMessage(message: Uint8Array): void {
    this.#seal(engineMessage(message));
  }

  /** [sealing.control] */
  close(): void {
    for (let sent = 0; sent < CLOSE_COPIES; sent++) this.#seal(controlMessage("close"));
    this.#stop();
  }

  #sendHandshake(): void {
    this.#repeatedAt = this.#uptime.now;
    this.options.send(this.#finish ?? this.#initiation());
  }

  /** [sealing.datagrams] */
  #initiation(): Uint8Array {
    return encodeHandshake({
      kind: "initiation",
      cookie: this.#cookie,
      ephemeralKey: this.#ephemeral.key,
      padding: new Uint8Array(PADDING_BYTES),
    });
  }

  /** [sealing.plaintext] */
  #askIfPlaintext(firstUpdateAt: number): void {
    if (this.#hasRetried || !this.#uptime.hasPassed(QUESTION_DELAY, firstUpdateAt)) return;
    if (!this.#uptime.hasPassed(QUESTION_PERIOD, this.#askedAt)) return;
    this.#askedAt = this.#uptime.now;
    this.options.send(plaintextQuestion());
  }

  #probe(): void {
    if (!this.#uptime.hasPassed(PROBE_PERIOD, this.#activeAt)) return;
    this.#activeAt = this.#uptime.now;
    this.#seal(controlMessage("probe", new Uint8Array(CHALLENGE_BYTES)));
  }

  #takeRetry({ echo, cookie }: HandshakeDatagram<"retry">): void {
    const isOwn = sameNumbers(echo, this.#ephemeral.key.subarray(0, ECHO_BYTES));
    if (!isOwn || sameNumbers(cookie, this.#cookie)) return;
    this.#cookie = cookie;
    this.#hasRetried = true;
    this.#repeatedAt = NEVER;
  }

  #takeResponse({ message }: HandshakeDatagram<"response">): void {
    const second = readSecond(this.#transcript, this.#ephemeral.secret, message);
    if (second === null) return;
    const slot = decode(uint16, second.bytes);
    if (slot >= SLOT_COUNT) return;
    const { serverKey = second.staticKey } = this.options;
    if (sameNumbers(serverKey, second.staticKey)) this.#beginFinishing(second, slot);
    else this.#end("wrong_key");
  }

  #beginFinishing({ transcript, ephemeralKey, staticKey }: SecondMessage, slot: number): void {
    const { greeting = NO_BYTES, onEvent } = this.options;
    const third = writeStatic(transcript, this.#lasting, ephemeralKey, greeting);
    if (third === null) return;
    const [sending, receiving] = split(third.transcript);
    this.#channel = new SealedChannel({ sending, receiving, slot });
    this.#finish = encodeHandshake({ kind: "finish", slot, message: third.bytes });
    this.stage = "finishing";
    // The `finish` goes first, so that it is ahead of any packet that the game sends in its event.
    this.#sendHandshake();
    onEvent({ kind: "connected", peer: SERVER_PEER, key: staticKey, greeting: NO_BYTES });
  }

  /** [sealing.control] */
  #takeData(datagram: Uint8Array): void {
    const opened = this.#channel?.open(datagram) ?? null;
    if (opened === null) return;
    this.stage = "connected";
    this.#activeAt = this.#uptime.now;
    const { kind, bytes } = meaningOf(opened);
    if (kind === "close") this.#end("closed");
    if (kind === "busy") this.#end("busy");
    if (kind === "challenge" && !this.#mayAnswer(bytes)) return;
    if (kind === "challenge") this.#seal(controlMessage("answer", bytes));
    if (kind === "packet" || kind === "message") {
      this.options.onEvent({ kind, peer: SERVER_PEER, bytes });
    }
  }

  /** [sealing.control] */
  #mayAnswer(challenge: Uint8Array): boolean {
    const { now } = this.#uptime;
    const last = this.#answered;
    if (sameNumbers(last.challenge, challenge) && now - last.at < ANSWER_PERIOD) return false;
    this.#answered = { challenge, at: now };
    return true;
  }

  /** [sealing.data] */
  #seal(content: Content): void {
    const datagram = this.#channel?.seal(content) ?? null;
    if (datagram !== null) this.options.send(datagram);
  }

  #end(cause: EndCause): void {
    this.#stop();
    this.options.onEvent({ kind: "ended", peer: SERVER_PEER, cause });
  }

  #stop(): void {
    this.stage = "ended";
    this.#channel = null;
  }
}
