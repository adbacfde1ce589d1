/** The operations on worlds and matches, which share their handles. A world has no game. */

import { ensure, fail } from "../../errors.js";
import { Authority, type HostedGame } from "../../games/authority.js";
import { applyCommand } from "../../rollback/commands.js";
import { hashEffects } from "../../rollback/effect.js";
import { NO_GAME } from "../../rollback/game.js";
import { Match } from "../../rollback/match.js";
import { StateRegistry } from "../../rollback/state-registry.js";
import { spawn } from "../../world/bodies.js";
import { encodeState, hashEvents, hashState } from "../../world/encoding.js";
import { createState, type State } from "../../world/state.js";
import { game } from "../catalogue.js";
import { body, event, settings } from "../forms/physics.js";
import { command, effect, frame, state } from "../forms/rollback.js";
import { bytes, decimal, hash, integer, list, nothing, record, string } from "../json.js";
import { operation, type Handles, type Operations } from "../operation.js";

/** A match, and what requests have attached to it. */
export interface Session {
  readonly game: HostedGame;
  readonly match: Match;
  readonly slots: Map<number, State>;
  states: StateRegistry;
  authority: Authority;
}

const hashFields = { hash, events: hash, effects: hash };
const tickHashes = list(record(hashFields));
const servedTicks = list(record({ commands: list(command), ...hashFields }));

export function worldOperations(sessions: Handles<Session>): Operations {
  return {
    "world.create": operation(
      [string, settings, decimal, list(body)],
      hash,
      (handle, chosen, seed, bodies) => {
        ensure(chosen.solver === 1, "out_of_range");
        const created = createState(chosen, seed);
        for (const given of bodies) spawn(created, given);
        return open(sessions, handle, NO_GAME, created);
      },
    ),
    "world.load": operation([string, state], hash, (handle, loaded) =>
      open(sessions, handle, NO_GAME, loaded),
    ),
    "world.step": operation([sessions, list(frame)], tickHashes, ({ match }, frames) =>
      frames.map((next) => {
        match.step(next);
        return hashesOf(match);
      }),
    ),
    "world.apply": operation([sessions, command], hash, ({ match }, given) => {
      applyCommand(match, given);
      return hashState(match.state);
    }),
    "world.hash": operation([sessions], hash, ({ match }) => hashState(match.state)),
    "world.events": operation([sessions], list(event), ({ match }) => match.events),
    "world.encode": operation([sessions], bytes, ({ match }) => encodeState(match.state)),
    "world.save": operation([sessions, integer], hash, ({ match, slots }, slot) => {
      slots.set(slot, match.snapshot());
      return hashState(match.state);
    }),
    "world.restore": operation([sessions, integer], hash, ({ match, slots }, slot) =>
      restore(match, slots.get(slot)),
    ),
  };
}

export function matchOperations(sessions: Handles<Session>): Operations {
  return {
    "rollback.start": operation([string, game, decimal], hash, (handle, chosen, seed) =>
      open(sessions, handle, chosen, Match.start(chosen, seed).state),
    ),
    "rollback.load": operation([string, game, state], hash, (handle, chosen, loaded) =>
      open(sessions, handle, chosen, loaded),
    ),
    "rollback.effects": operation([sessions], list(effect), ({ match }) => match.effects),

    "rollback.states": operation([sessions, integer], nothing, (session, capacity) => {
      session.states = new StateRegistry(capacity);
    }),
    "rollback.play": operation([sessions, list(frame)], tickHashes, ({ match, states }, frames) =>
      frames.map((next) => {
        match.step(next);
        states.keep(match.snapshot());
        return hashesOf(match);
      }),
    ),
    "rollback.restore": operation([sessions, integer], hash, ({ match, states }, tick) =>
      restore(match, states.find(tick)),
    ),

    "games.host": operation([sessions, decimal], nothing, (session, seed) => {
      session.authority = new Authority(session.match, session.game.logic, seed);
    }),
    "games.serve": operation([sessions, list(frame)], servedTicks, ({ match, authority }, frames) =>
      frames.map((next) => ({ commands: authority.serve(next), ...hashesOf(match) })),
    ),
  };
}

/** It gives the hash of the state. */
export function open(
  sessions: Handles<Session>,
  handle: string,
  chosen: HostedGame,
  from: State,
): number {
  const match = new Match(chosen, from);
  sessions.bind(handle, {
    game: chosen,
    match,
    slots: new Map<number, State>(),
    states: new StateRegistry(),
    authority: new Authority(match, undefined, 0n),
  });
  return hashState(match.state);
}

function restore(match: Match, snapshot: State | undefined): number {
  match.restore(snapshot ?? fail("wrong_tick"));
  return hashState(match.state);
}

function hashesOf(match: Match): { hash: number; events: number; effects: number } {
  return {
    hash: hashState(match.state),
    events: hashEvents(match.events),
    effects: hashEffects(match.effects),
  };
}
