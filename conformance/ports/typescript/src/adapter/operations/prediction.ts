/** The rollback layer's operations on ledgers and predictors. */

import type { TickInput } from "../../rollback/input.js";
import { PendingEffects, type Notice } from "../../rollback/pending-effects.js";
import { Predictor } from "../../rollback/predictor.js";
import { hashState } from "../../world/encoding.js";
import { frame, notice, state, tickEffect, tickInput } from "../forms/rollback.js";
import { boolean, hash, integer, list, nothing, nullable, record, string } from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";
import type { Session } from "./matches.js";

interface Report {
  readonly tick: number;
  readonly depth: number | null;
  readonly inputs: readonly TickInput[];
  readonly notices: readonly Notice[];
  readonly ghost: number;
  readonly hash: number;
}

const effects = list(tickEffect);
const notices = list(notice);
const options = record({
  seat: integer,
  inputDelay: integer,
  history: integer,
  effectSlack: integer,
});
const report = record<Report>({
  tick: integer,
  depth: nullable(integer),
  inputs: list(tickInput),
  notices,
  ghost: hash,
  hash,
});

export function ledgerOperations(): Operations {
  const ledgers = new Handles<PendingEffects>();
  return {
    "rollback.ledger": operation([string, integer], nothing, (handle, slack) => {
      ledgers.bind(handle, new PendingEffects(slack));
    }),
    "rollback.sight": operation([ledgers, effects], notices, (ledger, sightings) => {
      ledger.sight(sightings);
      return ledger.takeNotices();
    }),
    "rollback.unclaim": operation([ledgers], nothing, (ledger) => {
      ledger.unclaim();
    }),
    "rollback.settle": operation([ledgers, effects, integer], notices, (ledger, facts, tick) => {
      ledger.settle(facts, tick);
      return ledger.takeNotices();
    }),
  };
}

export function predictorOperations(sessions: Handles<Session>): Operations {
  const predictors = new Handles<Predictor>();
  return {
    "rollback.predictor": operation(
      [string, sessions, options],
      nothing,
      (handle, from, chosen) => {
        predictors.bind(handle, new Predictor(from.game, from.match.state, chosen));
      },
    ),
    "rollback.button": operation(
      [predictors, integer, boolean],
      nothing,
      ({ sampler }, index, down) => {
        sampler.setButton(index, down);
      },
    ),
    "rollback.axis": operation(
      [predictors, integer, integer, integer],
      nothing,
      ({ sampler }, axis, value, fullScale) => {
        sampler.setAxis(axis, value, fullScale);
      },
    ),
    "rollback.delay": operation([predictors, integer], nothing, (predictor, delay) => {
      predictor.inputDelay = delay;
    }),
    "rollback.advance": operation([predictors], report, (predictor) =>
      reportOf(predictor, predictor.advance()),
    ),
    "rollback.confirm": operation(
      [predictors, integer, frame],
      report,
      (predictor, tick, confirmed) => {
        predictor.confirmFrame(tick, confirmed);
        return reportOf(predictor);
      },
    ),
    "rollback.confirm_state": operation(
      [predictors, state, effects],
      report,
      (predictor, confirmed, emitted) => {
        predictor.confirmState(confirmed, emitted);
        return reportOf(predictor);
      },
    ),
    "rollback.reconcile": operation([predictors], report, (predictor) =>
      reportOf(predictor, { depth: predictor.reconcile() }),
    ),
    "rollback.ghost": operation([predictors], state, ({ ghost }) => ghost.state),
    "rollback.predicted": operation([predictors], state, ({ predicted }) => predicted.state),
  };
}

function reportOf(predictor: Predictor, outcome: Partial<Report> = {}): Report {
  return {
    tick: predictor.tick,
    depth: null,
    inputs: [],
    notices: predictor.takeNotices(),
    ghost: hashState(predictor.ghost.state),
    hash: hashState(predictor.predicted.state),
    ...outcome,
  };
}
