import type { Confirmation } from "../../links/confirmation.js";
import { RateController } from "../../links/controller.js";
import { DriftTracker } from "../../links/drift.js";
import { InputDelay, type DelaySettings } from "../../links/input-delay.js";
import { Pacer, type Priority } from "../../links/pacer.js";
import { stampOf, withStamp, type Stamp } from "../../links/stamp.js";
import { Adjuster } from "../../tuning/adjuster.js";
import { game } from "../catalogue.js";
import { PlainClientEndpoint, PlainServerEndpoint, type Endpoint } from "../endpoints.js";
import { state } from "../forms/rollback.js";
import {
  boolean,
  bytes,
  integer,
  list,
  nothing,
  oneOf,
  record,
  string,
  tagged,
  via,
} from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";
import { terms } from "./net.js";

type Action =
  | { kind: "send"; time: number; size: number; priority: Priority }
  | { kind: "receive"; time: number; size: number; stamp: Stamp | null }
  | { kind: "idle"; time: number };

const confirmations = list(
  record<Confirmation>({
    time: integer,
    sent: integer,
    arrived: integer,
    rtt: integer,
    bytes: integer,
    packets: integer,
    received: integer,
  }),
);
const controls = list(
  record({
    rate: integer,
    queue: integer,
    threshold: integer,
    patience: integer,
    ceiling: integer,
    usual: integer,
  }),
);
const stamp = via(bytes, stampOf, (given) => (given ? withStamp(given) : new Uint8Array()));
const actions = list(
  tagged<Action>({
    send: record({ time: integer, size: integer, priority: oneOf(["state", "bulk", "control"]) }),
    receive: record({ time: integer, size: integer, stamp }),
    idle: record({ time: integer }),
  }),
);
const paces = list(
  record({ stamp, state: boolean, bulk: boolean, stalled: boolean, piece: integer, rate: integer }),
);
const side = oneOf(["server", "client"]);
const measurements = list(record({ sent: integer, place: integer, congested: boolean }));
const delaySettings = record<DelaySettings>({ least: integer, most: integer, undelayed: integer });
const delayUpdates = list(record({ time: integer, rtt: integer, error: integer }));
const delays = list(record({ delay: integer, shortening: boolean }));
const serverSettings = record({ timeoutMs: integer, most: integer });

export function linkOperations(
  endpoints: Handles<Endpoint>,
  adjusters: Handles<Adjuster>,
): Operations {
  return {
    ...controllerOperations(),
    ...pacerOperations(),
    ...trackerOperations(),
    ...delayOperations(),
    ...sideOperations(endpoints),
    "links.adjuster": operation([string, integer], nothing, (handle, tickRate) => {
      adjusters.bind(handle, new Adjuster(tickRate, "adaptive"));
    }),
  };
}

function controllerOperations(): Operations {
  const controllers = new Handles<RateController>();
  return {
    "links.controller": operation([string, integer, integer], nothing, (handle, ...settings) => {
      controllers.bind(handle, new RateController(...settings));
    }),
    "links.confirm": operation([controllers, confirmations], controls, (controller, given) =>
      given.map((confirmation) => {
        controller.confirm(confirmation);
        const { rate, patience, ceiling, usual, meter } = controller;
        return { rate, queue: meter.queue, threshold: meter.threshold, patience, ceiling, usual };
      }),
    ),
  };
}

function pacerOperations(): Operations {
  const pacers = new Handles<Pacer>();
  return {
    "links.pacer": operation([string, side, integer, integer], nothing, (handle, ...settings) => {
      pacers.bind(handle, new Pacer(...settings));
    }),
    "links.pace": operation([pacers, actions], paces, (pacer, given) =>
      given.map((action) => ({
        stamp: act(pacer, action),
        state: pacer.maySend("state"),
        bulk: pacer.maySend("bulk"),
        stalled: pacer.isStalled,
        piece: pacer.piece,
        rate: pacer.controller.rate,
      })),
    ),
  };
}

function act(pacer: Pacer, action: Action): Stamp | null {
  pacer.advance(action.time);
  if (action.kind === "send") return pacer.send(action.size, action.priority);
  if (action.kind === "idle") return pacer.endUpdate();
  pacer.receive(action.size, action.stamp);
  return null;
}

function trackerOperations(): Operations {
  const trackers = new Handles<DriftTracker>();
  return {
    "links.tracker": operation([string, integer], nothing, (handle, tickRate) => {
      trackers.bind(handle, new DriftTracker(tickRate));
    }),
    "links.track": operation([trackers, measurements], list(integer), (tracker, given) =>
      given.map(({ sent, place, congested }) => {
        tracker.track(sent, place, congested);
        return tracker.drift;
      }),
    ),
  };
}

function delayOperations(): Operations {
  const inputDelays = new Handles<InputDelay>();
  return {
    "links.input_delay": operation([string, delaySettings, integer], nothing, (handle, ...rest) => {
      inputDelays.bind(handle, new InputDelay(...rest));
    }),
    "links.adapt": operation([inputDelays, delayUpdates], delays, (inputDelay, given) =>
      given.map(({ time, rtt, error }) => {
        inputDelay.update(time, rtt, error);
        return { delay: inputDelay.delay, shortening: inputDelay.isShortening };
      }),
    ),
  };
}

function sideOperations(endpoints: Handles<Endpoint>): Operations {
  const policy = "adaptive";
  return {
    "links.server": operation(
      [string, game, state, terms, serverSettings, integer],
      nothing,
      (handle, chosen, start, { challenge, ...sending }, { timeoutMs, most }, now) => {
        const match = { game: chosen, state: start, secretSeed: 0n, ...sending };
        const options = { policy, inputTimeoutMs: timeoutMs, peerBandwidth: most } as const;
        endpoints.bind(handle, new PlainServerEndpoint({ ...match, ...options }, challenge, now));
      },
    ),
    "links.client": operation(
      [string, game, delaySettings, integer, integer],
      nothing,
      (handle, chosen, inputDelay, ticks, now) => {
        const options = { policy, inputDelay, history: ticks === 0 ? undefined : ticks } as const;
        endpoints.bind(handle, new PlainClientEndpoint(chosen, now, options));
      },
    ),
  };
}
