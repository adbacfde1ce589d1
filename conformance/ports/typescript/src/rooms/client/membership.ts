import { ensure, fail } from "../../errors.js";
import { putSorted, removeSorted } from "../../lists.js";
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

/** What the server's letters have told a client. [rooms.roster] */
export class Membership {
  /** In order of identity. */
  readonly roster: Member[] = [];
  /** Null until the first `round` letter, which completes the roster. */
  round: Round | null = null;
  /** These two lists wait for the ghost to reach their ticks. [rooms.rounds] */
  readonly #announced: Round[] = [];
  readonly #answers: Letter<"answers">[] = [];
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

  get mayRequest(): boolean {
    return this.#unanswered.size < MAX_ANSWERS;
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
        ensure(this.#fitsGame(letter), "undeclared");
        putSorted(this.roster, (member) => compareIdentities(member, letter), letter);
        break;
      case "gone":
        removeSorted(this.roster, (member) => compareIdentities(member, letter));
        break;
      case "round":
        if (this.hasRoster) this.#announced.push(letter);
        else this.round = letter;
        break;
      case "answers":
        this.#answers.push(letter);
        break;
      default:
        fail("malformed");
    }
  }

  /** Begins the rounds that the ghost has reached, and gives the answers that it shows. */
  catchUp(ghostTick: number): Answer[] {
    this.round = takeReached(this.#announced, ghostTick).at(-1) ?? this.round;
    return takeReached(this.#answers, ghostTick)
      .flatMap(({ answers }) => answers)
      .filter(({ number }) => this.#unanswered.delete(number));
  }

  /** A member has one declared option for each choice. */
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

/** Removes the items before the first one that is after a tick, and gives them. */
function takeReached<T extends { tick: number }>(queue: T[], reached: number): T[] {
  const firstLater = queue.findIndex(({ tick }) => isAfter(tick, reached));
  return queue.splice(0, firstLater < 0 ? queue.length : firstLater);
}
