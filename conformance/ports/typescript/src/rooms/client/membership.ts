import { ensure, fail } from "../../errors.js";
import { findSorted, pushBounded, putSorted, removeSorted } from "../../lists.js";
import { addTicks, isAfter } from "../../rollback/ticks.js";
import { declaresOption, type Declarations } from "../declarations.js";
import { compareIdentities, SERVER_IDENTITY } from "../protocol/identity.js";
import {
  MAX_ANSWERS,
  type Answer,
  type Letter,
  type Member,
  type Round,
} from "../protocol/letters.js";
import type { Profile } from "../protocol/packets.js";

const MAX_MEMBERS = 4096;
const MAX_ANNOUNCED_ROUNDS = 64;

/** What the server's letters have told a client. [rooms.roster] */
export class Membership {
  /** In order of identity. */
  readonly roster: Member[] = [];
  /** Null until the first `round` letter, which completes the roster. */
  round: Round | null = null;
  /** These two lists wait for the ghost to reach their ticks. [rooms.rounds] */
  readonly #announced: Round[] = [];
  readonly #answers: { readonly tick: number; readonly answer: Answer }[] = [];
  #lastRequest = 0;
  readonly #unanswered = new Set<number>();

  /** `profile` takes the identity and the token of the `pass`. */
  constructor(
    private readonly room: Declarations,
    public profile: Profile,
  ) {}

  get hasRoster(): boolean {
    return this.round !== null;
  }

  /** A request counts until its answer has been given to the game. */
  get mayRequest(): boolean {
    return this.#unanswered.size + this.#answers.length < MAX_ANSWERS;
  }

  /** Whether a message from this sender is used. [rooms.messages] */
  knows(sender: bigint): boolean {
    const isMember = this.roster.some(({ identity }) => identity === sender);
    return this.hasRoster && (sender === SERVER_IDENTITY || isMember);
  }

  /** The number for a new request, which then waits for its answer. */
  numberRequest(): number {
    this.#lastRequest = addTicks(this.#lastRequest, 1);
    this.#unanswered.add(this.#lastRequest);
    return this.#lastRequest;
  }

  /** It throws for a letter that a server may not send. [rooms.letters] */
  take(letter: Exclude<Letter, { kind: "message" }>): void {
    switch (letter.kind) {
      case "pass":
        if (!this.hasRoster) this.#takePass(letter);
        break;
      case "member":
        this.#takeMember(letter);
        break;
      case "gone":
        removeSorted(this.roster, (member) => compareIdentities(member, letter));
        break;
      case "round":
        if (this.hasRoster) pushBounded(this.#announced, letter, MAX_ANNOUNCED_ROUNDS);
        else this.round = letter;
        break;
      case "answers":
        this.#takeAnswers(letter);
        break;
      default:
        fail("malformed");
    }
  }

  /**
   * Begins the rounds that the ghost has reached, and gives the answers that it shows.
   * [rooms.rounds]
   */
  catchUp(ghostTick: number): Answer[] {
    this.round = takeReached(this.#announced, ghostTick).at(-1) ?? this.round;
    return takeReached(this.#answers, ghostTick).map(({ answer }) => answer);
  }

  /** A full roster ignores a new member. [rooms.roster] */
  #takeMember(letter: Letter<"member">): void {
    ensure(this.#fitsGame(letter), "undeclared");
    const probe = (member: Member): number => compareIdentities(member, letter);
    if (this.roster.length < MAX_MEMBERS || findSorted(this.roster, probe) !== undefined) {
      putSorted(this.roster, probe, letter);
    }
  }

  /** It keeps only the answers for which a request is waiting now. [rooms.rounds] */
  #takeAnswers({ tick, answers }: Letter<"answers">): void {
    for (const answer of answers) {
      if (this.#unanswered.delete(answer.number)) this.#answers.push({ tick, answer });
    }
  }

  /** A member has one declared option for each choice. [rooms.letters] */
  #fitsGame({ choices }: Member): boolean {
    const isDeclared = (option: number, choice: number): boolean =>
      declaresOption(this.room, choice, option);
    return choices.length === this.room.choices.length && choices.every(isDeclared);
  }

  #takePass({ identity, token, lastRequest }: Letter<"pass">): void {
    this.profile = { ...this.profile, identity, token };
    this.#lastRequest = lastRequest;
  }
}

/** Removes the items before the first one that is after a tick, and gives them. [rooms.rounds] */
function takeReached<T extends { tick: number }>(queue: T[], reached: number): T[] {
  const firstLater = queue.findIndex(({ tick }) => isAfter(tick, reached));
  return queue.splice(0, firstLater < 0 ? queue.length : firstLater);
}
