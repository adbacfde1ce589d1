import { fail } from "../../errors.js";
import { Adjuster, type PongSample } from "../../tuning/adjuster.js";
import { Bucket } from "../../tuning/bucket.js";
import { Meter } from "../../tuning/meter.js";
import { Transfer } from "../../tuning/transfer.js";
import { InputWindow } from "../../tuning/window.js";
import { PIECE_BYTES } from "../../wire/packet.js";
import { bytes, integer, list, nothing, nullable, record, string } from "../json.js";
import { Handles, operation, type Operations } from "../operation.js";

export const policy = {
  read: (json: unknown): string => (json === "steady" ? json : fail("unsupported")),
};
const integers = list(integer);
const trips = list(record({ rtt: integer, jitter: integer }));
const hearings = list(
  record<PongSample>({
    sent: integer,
    place: integer,
    rtt: integer,
    loss: integer,
    missed: integer,
  }),
);
const estimates = list(record({ estimate: integer, spread: integer, margin: integer }));
const steering = record({ error: integer, pace: integer, jump: integer });
const tickRun = record({ last: integer, count: integer });

export function tuningOperations(adjusters: Handles<Adjuster>): Operations {
  return {
    ...meterOperations(),
    ...adjusterOperations(adjusters),
    ...windowOperations(),
    ...transferOperations(),
  };
}

function meterOperations(): Operations {
  const meters = new Handles<Meter>();
  return {
    "tuning.meter": operation([string, policy], nothing, (handle) => {
      meters.bind(handle, new Meter());
    }),
    "tuning.trips": operation([meters, integers], trips, (meter, measured) =>
      measured.map((trip) => {
        meter.noteRoundTrip(trip);
        return { rtt: meter.rtt, jitter: meter.jitter };
      }),
    ),
    "tuning.arrivals": operation([meters, integers], integers, (meter, sequences) =>
      sequences.map((sequence) => {
        meter.noteArrival(sequence);
        return meter.loss;
      }),
    ),
  };
}

function adjusterOperations(adjusters: Handles<Adjuster>): Operations {
  return {
    "tuning.adjuster": operation([string, policy, integer], nothing, (handle, _policy, rate) => {
      adjusters.bind(handle, new Adjuster(rate));
    }),
    "tuning.hear": operation([adjusters, hearings], estimates, (adjuster, pongs) =>
      pongs.map((pong) => {
        adjuster.hear(pong);
        const { place, spread } = adjuster.estimate;
        return { estimate: place, spread, margin: adjuster.margin };
      }),
    ),
    "tuning.space": operation([adjusters, integers], integers, (adjuster, gaps) =>
      gaps.map((gap) => {
        adjuster.noteGap(gap);
        return adjuster.spacing;
      }),
    ),
    "tuning.lag": operation([adjusters, integers], integers, (adjuster, lags) =>
      lags.map((lag) => {
        adjuster.noteLag(lag);
        return adjuster.lag;
      }),
    ),
    "tuning.steer": operation([adjusters, integer, integer], steering, (adjuster, now, place) =>
      adjuster.steer(now, place),
    ),
  };
}

function windowOperations(): Operations {
  const windows = new Handles<InputWindow>();
  return {
    "tuning.window": operation([string, policy], nothing, (handle) => {
      windows.bind(handle, new InputWindow());
    }),
    "tuning.sample": operation([windows, integers], nothing, (window, ticks) => {
      for (const tick of ticks) window.noteSample(tick);
    }),
    "tuning.acknowledge": operation([windows, integer], nothing, (window, tick) => {
      window.acknowledge(tick);
    }),
    "tuning.send": operation([windows, integer], nullable(tickRun), (window, now) =>
      window.takeDue(now),
    ),
  };
}

function transferOperations(): Operations {
  const transfers = new Handles<{ transfer: Transfer; bucket: Bucket }>();
  return {
    "tuning.transfer": operation(
      [string, policy, integer, integer, integer],
      nothing,
      (handle, _policy, count, rate, now) => {
        const transfer = new Transfer(count, () => PIECE_BYTES);
        transfers.bind(handle, { transfer, bucket: new Bucket(rate, now) });
      },
    ),
    "tuning.progress": operation(
      [transfers, integer, bytes],
      nothing,
      ({ transfer }, have, later) => transfer.noteProgress({ have, bytes: later }),
    ),
    "tuning.pieces": operation(
      [transfers, integer, integer],
      integers,
      ({ transfer, bucket }, now, rtt) => [...transfer.takeDue(now, rtt, [bucket])],
    ),
  };
}
