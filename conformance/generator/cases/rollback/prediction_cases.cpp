// The rollback layer's cases on sampling, predicting, rolling back and effects.

#include "generator/builtin_cases.hpp"
#include "generator/cases/net/client_script.hpp"

namespace actionnet::kit {
namespace {

void add_sampling(Recorder& recorder) {
  recorder.begin_group("sampler/taps",
                       "A tap in a frame with no tick, or with three, is exactly one press, and a "
                       "storm of them is cut short.",
                       {"rollback.sampler"});
  // d and u put the button down and up, and each dot is a tick.
  for (const std::string_view keys : {".du...", ".d...u..", "d.ud...", "dudu.....", "ddd.d.uu..",
                                      "dudud.....", "dudududu.d....."}) {
    ClientScript client(recorder);
    for (const char key : keys) {
      if (key == '.') client.advance(1);
      if (key != '.') client.ask("rollback.button", drill().fire, key == 'd');
    }
  }
  recorder.begin_group(
      "sampler/axes",
      "An axis rounds the same either way, is clamped, and needs 64 bits on the way.",
      {"rollback.sampler"});
  ClientScript client(recorder);
  for (const auto& [value, full_scale] : {std::pair{99, 600},
                                          {100, 600},
                                          {-100, 600},
                                          {-3, 600},
                                          {601, 600},
                                          {INT32_MIN, 1},
                                          {1'500'000'000, INT32_MAX}}) {
    for (const Axis axis : {drill().x, drill().y}) {
      client.ask("rollback.axis", axis, value, full_scale);
    }
    client.advance(1);
  }
}

void add_predicting(Recorder& recorder) {
  recorder.begin_group("predict/delay",
                       "As the input delay and the lead change, each tick gets one input, and no "
                       "tap is lost or doubled.",
                       {"rollback.predict"});
  ClientScript delayed(recorder, {one, 2});
  for (const auto& [delay, ticks] : {std::pair{2, 3}, {5, 2}, {1, 3}, {1, 4}, {0, 3}, {3, 1}}) {
    delayed.ask("rollback.delay", delay);
    delayed.tap(drill().brake);
    delayed.advance(ticks);
    delayed.catch_up(std::min(ticks, 2));
  }

  recorder.begin_group("predict/stall",
                       "It stops when it is its whole history ahead, takes no sample there, and "
                       "can still roll all of it back.",
                       {"rollback.predict"});
  for (const Tick origin : origins) {
    ClientScript stalled(recorder, {.seat = one, .history = 5}, origin);
    stalled.advance(5);
    stalled.tap(drill().fire);
    stalled.advance(2);
    State moved = stalled.server();
    moved.world.awake[0].position.x += 1;
    stalled.ask("rollback.confirm_state", Hex{encode_state(moved)}, std::vector<TimedEffect>{});
    stalled.advance(1);
    stalled.confirm();
    stalled.advance(2);
  }

  recorder.begin_group("predict/everyone",
                       "Other players go on with their last input, and a spectator plays nobody.",
                       {"rollback.predict"});
  for (const Seat seat : {one, Seat::none, Seat{3}}) {
    ClientScript client(recorder, {seat});
    client.tap(drill().brake);
    client.advance(6);
    client.correct({.inputs = {{two, {0, {100, -2}}}}});
    client.advance(2);
  }
}

void add_confirming(Recorder& recorder) {
  recorder.begin_group("confirm/out-of-turn",
                       "A client that joins at tick 100,000 has no history before it, and takes "
                       "ticks only in order.",
                       {"rollback.confirm"});
  ClientScript late(recorder, {one}, Tick{100'000});
  late.advance(3);
  for (const uint32_t tick : {1, 100'000, 100'002}) late.ask("rollback.confirm", tick, Frame{});
  for (const uint32_t tick : {99'999, 100'001}) {
    State foreign = two_players(Tick{tick});
    foreign.world.settings.tick_rate = 30;
    late.ask("rollback.confirm_state", Hex{encode_state(foreign)}, std::vector<TimedEffect>{});
  }
  late.correct(holding(two, drill().fire));
  for (const char* op : {"rollback.ghost", "rollback.predicted"}) late.ask(op);

  recorder.begin_group("confirm/states",
                       "A state may be of the ghost's own tick but no older, and only the effects "
                       "of the ticks that it adds are settled.",
                       {"rollback.confirm"});
  for (const Tick origin : origins) {
    ClientScript client(recorder, {one}, origin);
    std::vector<TimedEffect> effects;
    for (uint32_t i = 0; i <= 6; ++i) effects.push_back({tick_after(origin, i), {drill().hit, i}});
    for (const int32_t offset : {0, 1, 5, 1}) {
      client.ask("rollback.confirm_state",
                 Hex{encode_state(two_players(tick_after(origin, offset)))}, effects);
    }
  }

  recorder.begin_group(
      "confirm/all-the-way-round",
      "When the ghost leaps right round the counter, no old sample is taken for a new tick's.",
      {"rollback.predict", "rollback.confirm"});
  ClientScript leaper(recorder, {one, 5});
  leaper.tap(drill().fire);
  leaper.advance(1);
  for (const uint32_t quarter : {1, 2, 3, 4}) {
    leaper.ask("rollback.confirm_state",
               Hex{encode_state(two_players(Tick{quarter * (1U << 30) + 1}))},
               std::vector<TimedEffect>{});
    leaper.ask("rollback.reconcile");
  }
  leaper.advance(2);
}

void add_reconciling(Recorder& recorder) {
  const auto begin = [&](const char* name, const char* purpose) {
    return recorder.begin_group(std::string("reconcile/") + name, purpose,
                                {"rollback.reconcile", "rollback.confirm"});
  };
  begin("no-false-alarm",
        "The ghost is compared with the snapshot of its own tick, so a right prediction is never "
        "rolled back.");
  ClientScript right(recorder);
  right.tap(drill().fire);
  right.advance(12);
  for (int turn = 0; turn < 3; ++turn) right.catch_up(4);

  begin("once",
        "Several confirmations cost one rollback, and a mistake that is over by the last of them "
        "costs none.");
  ClientScript batched(recorder);
  batched.advance(8);
  batched.confirm(holding(two, drill().fire));
  batched.confirm(holding(two, drill().brake));
  batched.advance(2);
  batched.confirm(commanding({SetVariable{raw(drill().hits), 2, 5}}));
  batched.correct(commanding({SetVariable{raw(drill().hits), 2, 0}}));

  begin("cancelled-spawn",
        "A predicted spawn is cancelled, and the next one has the same id here as on the server.");
  ClientScript cancelled(recorder);
  cancelled.tap(drill().fire);
  cancelled.advance(5);
  cancelled.correct({}, false);
  cancelled.correct(holding(two, drill().fire));

  begin("leave",
        "A player leaves, and another joins, on the same tick whatever the client's lead.");
  for (const int lead : {2, 3, 9}) {
    ClientScript client(recorder);
    client.advance(lead);
    client.catch_up(2);
    client.correct({.leaves = {two}, .joins = {Seat{4}}});
    client.advance(1);
  }

  begin("freeze",
        "A client that froze for longer than its history carries on from the ghost, and its inputs "
        "count again.");
  for (const bool by_state : {true, false}) {
    ClientScript frozen(recorder, {one, 2, 8});
    frozen.advance(3);
    frozen.tap(drill().fire);
    for (int tick = 0; by_state && tick < 10'000; ++tick) frozen.serve();
    for (int tick = 0; !by_state && tick < 12; ++tick) frozen.confirm();
    if (by_state) frozen.confirm_state();
    frozen.advance(4);
    frozen.catch_up(3);
  }

  Rng rng =
      begin("random", "Under any inputs, delays, joins, leaves and commands, across the wrap too.");
  for (const uint32_t start : {0U, 100'000U, INT32_MAX - 9U, UINT32_MAX - 9, UINT32_MAX - 20}) {
    ClientScript client(recorder, {one, rng.between(0, 3), 12, rng.between(0, 6)}, Tick{start});
    client.advance(6);
    for (int turn = 0; turn < 40; ++turn) {
      if (rng.one_in(4)) client.tap(rng.pick({drill().fire, drill().fire, drill().brake}));
      if (rng.one_in(6)) client.ask("rollback.axis", drill().x, rng.between(-9, 9), 9);
      if (rng.one_in(15)) client.ask("rollback.delay", rng.between(0, 4));
      client.advance(rng.pick({0, 1, 1, 2}));
      const Frame frame = random_frame(rng, client.server());
      if (rng.one_in(10)) {
        client.serve(frame);
        client.serve();
        client.confirm_state();
      } else {
        client.confirm(frame, !rng.one_in(8));
      }
    }
  }
}

void add_effects(Recorder& recorder) {
  // The client fires at once, and is ahead of the hit when the first confirmation comes.
  const auto shooter = [&](int32_t slack = 6) {
    ClientScript client(recorder, {.seat = one, .effect_slack = slack});
    client.tap(drill().fire);
    client.advance(16);
    return client;
  };
  const auto begin = [&](const char* name, const char* purpose) {
    recorder.begin_group(std::string("effects-once/") + name, purpose,
                         {"rollback.reconcile", "rollback.effects-once"});
  };
  begin("replayed", "A hit that is replayed five times is played once, and then confirmed.");
  ClientScript replayed = shooter();
  for (int32_t i = 1; i <= 5; ++i) {
    replayed.correct(commanding({SetVariable{raw(drill().bank), 0, i}}));
  }
  replayed.catch_up(6);

  begin("after-a-correction",
        "A hit that exists only after a correction is played once, by frames or by states.");
  for (const bool by_state : {false, true}) {
    ClientScript client(recorder, {two});
    client.advance(14);
    if (!by_state) client.correct(holding(one, drill().fire));
    if (!by_state) client.catch_up(11);
    for (int turn = 0; by_state && turn < 4; ++turn) {
      for (const Frame& frame : {holding(one, drill().fire), {}, {}}) client.serve(frame);
      client.confirm_state();
      client.ask("rollback.reconcile");
    }
  }

  begin("cancelled",
        "An effect that the server never has is cancelled, once the slack has passed.");
  for (const int32_t slack : {0, 6}) {
    ClientScript client = shooter(slack);
    client.correct({}, false);
    client.catch_up(16);
  }

  begin("moved",
        "A correction moves a hit by three ticks: within the slack it is the same one, and beyond "
        "it another.");
  for (const int32_t slack : {2, 3}) {
    ClientScript client = shooter(slack);
    client.correct(commanding({Teleport{second_pawn, px(175, 150)}}));
    client.catch_up(15);
  }
}

}  // namespace

void add_prediction_cases(VectorFiles& files) {
  add_files(files, "rollback",
            {{"sampler", add_sampling},
             {"predict", add_predicting},
             {"confirm", add_confirming},
             {"reconcile", add_reconciling},
             {"effects-once", add_effects}});
}

}  // namespace actionnet::kit
