import type { PeerFilter } from "../../net/server/host.js";
import type { Effect } from "../../rollback/effect.js";
import type { Match } from "../../rollback/match.js";
import type { State } from "../../world/state.js";
import { hides } from "../declarations.js";
import type { RoomGame } from "../game.js";
import { showsEffect } from "../interest.js";
import { KeptStates } from "../rewind.js";
import { viewOf } from "../view.js";
import type { Connection } from "./connection.js";

/** What one connection is shown of the match. [rooms.view] */
export class Views implements PeerFilter {
  /** The views that it has been sent, if the game hides anything. [rooms.rewind] */
  readonly kept: KeptStates;
  readonly #hides: boolean;
  readonly #shownEffects = new WeakSet<Effect>();
  #shownBodies = new Set<number>();

  constructor(
    private readonly game: RoomGame,
    private readonly connection: Connection,
    rewindTicks: number,
  ) {
    this.kept = new KeptStates(rewindTicks);
    this.#hides = hides(game.room);
  }

  get isReady(): boolean {
    return this.connection.isReady;
  }

  view(state: State): State {
    return this.#hides
      ? viewOf(this.game, state, this.connection.member, this.#shownBodies)
      : state;
  }

  noteSent(view: State): void {
    if (!this.#hides) return;
    this.#shownBodies = new Set(view.bodies.map(({ id }) => id));
    this.kept.keep(view);
  }

  /** For the end of each tick: an effect is judged on the tick that emits it. [rooms.near] */
  noteEffects({ state, effects }: Match): void {
    for (const effect of effects) {
      if (showsEffect(this.game, state, this.connection.member, effect))
        this.#shownEffects.add(effect);
    }
  }

  wasShown(effect: Effect): boolean {
    return this.#shownEffects.has(effect);
  }
}
