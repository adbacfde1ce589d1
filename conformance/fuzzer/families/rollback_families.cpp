#include "actionnet/rollback/frames.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "fuzzer/families/families.hpp"
#include "fuzzer/random/draws.hpp"
#include "generator/cases/net/client_script.hpp"
#include "generator/random/checksummed_files.hpp"

namespace actionnet::kit {
namespace {

void draw_clock(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t rate = edgy32(rng, limits::least_tick_rate, limits::tick_rate);
  const int32_t most_ticks = rng.pick({1, 4, 60, INT32_MAX});
  Time now = any_time(rng);
  draft.recorder.begin_case("rollback.clock", "c", rate, most_ticks, now);
  for (int turn = 0; turn < 4; ++turn) {
    std::vector<Time> times(8);
    for (Time& time : times) {
      const int64_t gap_us =
          rng.one_in(6) ? edgy(rng, INT32_MIN, INT32_MAX) : rng.between(0, 90'000);
      time = now = time_from_us(raw(now) + gap_us);
    }
    draft.recorder.step("rollback.elapse", "c", times);
    draft.recorder.step("rollback.pace", "c", edgy32(rng, -5, 2005));
  }
}

void draw_input_registry(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t capacity = rng.between(2, 12);
  const int32_t ahead = edgy32(rng, 1, capacity - 1);
  Tick now = any_tick(rng);
  draft.recorder.begin_case("rollback.inputs", "r", now, capacity, ahead);
  for (uint32_t turn = 1; turn <= 16; ++turn) {
    const Seat seat = rng.pick({one, one, one, Seat{64}});
    std::vector<TimedInput> inputs;
    std::vector<Tick> ticks;
    for (uint32_t i = 0; i < 3; ++i) {
      inputs.push_back({tick_after(now, rng.between(-2, ahead + 2)), {3 * turn + i}});
      ticks.push_back(tick_after(now, rng.between(-2 * capacity, ahead + 2)));
    }
    draft.recorder.step("rollback.store", "r", seat, inputs);
    now = tick_after(now, rng.pick({0, 1, 2, 3, 30}));
    draft.recorder.step("rollback.seal", "r", now);
    if (rng.one_in(12)) draft.recorder.step("rollback.forget", "r", seat);
    draft.recorder.step("rollback.look_up", "r", seat, ticks);
  }
}

void draw_pending_effects(Draft& draft) {
  Rng& rng = draft.rng;
  Tick settled = any_tick(rng);
  int32_t made = 0;
  const auto effects_within = [&](int32_t ticks) {
    std::vector<TimedEffect> effects;
    while (!rng.one_in(4)) {
      effects.push_back(
          {tick_after(settled, rng.between(1, ticks)),
           {EffectKind{rng.pick<uint16_t>({0, 0, 1})}, rng.pick({1U, 1U, 2U}), {}, ++made}});
    }
    return effects;
  };
  draft.recorder.begin_case("rollback.ledger", "e", rng.between(0, 5));
  for (int turn = 0; turn < 8; ++turn) {
    draft.recorder.step("rollback.unclaim", "e");
    draft.recorder.step("rollback.sight", "e", effects_within(10));
    const int32_t ticks = rng.between(1, 4);
    const std::vector<TimedEffect> confirmed = effects_within(ticks);
    settled = tick_after(settled, ticks);
    draft.recorder.step("rollback.settle", "e", confirmed, settled);
  }
}

void draw_rewinds(Draft& draft) {
  Rng& rng = draft.rng;
  Recorder& recorder = draft.recorder;
  if (rng.one_in(3)) {
    recorder.begin_case("rollback.start", "w", drill_id(), Seed{any_bits(rng)});
  } else {
    begin_from(two_players(any_tick(rng)), recorder);
  }
  recorder.step("rollback.states", "w", rng.between(1, 24));
  for (int turn = 0; turn < 5; ++turn) {
    const int32_t count = rng.between(1, 24);
    recorder.step("rollback.play", "w", random_frames(rng, recorder.state_of("w"), count));
    recorder.step("rollback.restore", "w",
                  tick_after(recorder.state_of("w").tick, -rng.between(-1, 14)));
  }
}

void play_a_turn(Rng& rng, ClientScript& client) {
  if (rng.one_in(4)) client.tap(rng.pick({drill().fire, drill().fire, drill().brake}));
  if (rng.one_in(8)) client.ask("rollback.button", drill().brake, rng.one_in(2));
  if (rng.one_in(6)) {
    const Axis axis = rng.pick({drill().x, drill().y});
    const int32_t value = edgy32(rng, INT32_MIN, INT32_MAX);
    client.ask("rollback.axis", axis, value, edgy32(rng, 1, INT32_MAX));
  }
  if (rng.one_in(15)) client.ask("rollback.delay", rng.between(0, 5));
  client.advance(rng.pick({0, 1, 1, 1, 2, 4}));
  const Frame frame = rng.one_in(2) ? Frame{} : random_frame(rng, client.server());
  if (rng.one_in(12)) {
    client.serve(frame);
    for (int left = rng.pick({0, 1, 2, 25}); left > 0; --left) client.serve();
    client.confirm_state();
  } else {
    client.confirm(frame, !rng.one_in(8));
  }
  if (rng.one_in(4)) client.ask("rollback.reconcile");
}

void draw_predictions(Draft& draft) {
  Rng& rng = draft.rng;
  const PredictionOptions options{rng.pick({one, one, two, Seat::none}), rng.between(0, 3),
                                  rng.pick({1, 5, 16, 120}), rng.between(0, 6)};
  ClientScript client(draft.recorder, options, any_tick(rng));
  client.advance(rng.between(0, 12));
  for (int turn = 0; turn < 30; ++turn) play_a_turn(rng, client);
}

void draw_frame_bits(Draft& draft) {
  Rng& rng = draft.rng;
  const Frames frames = random_frames(rng, two_players(), rng.between(1, 8));
  draft.recorder.begin_case("rollback.write_frames", drill_id(), frames);
  const Bytes bits = encode_frames(drill().schema(), frames);
  for (int i = 0; i < 8; ++i) {
    draft.recorder.begin_case("rollback.read_frames", drill_id(), frames.size(),
                              Hex{i == 0 ? bits : mangled(rng, bits)});
  }
}

void draw_replays(Draft& draft) {
  Rng& rng = draft.rng;
  WorldManager match(drill(), two_players(any_tick(rng)));
  Bytes file;
  ReplayWriter writer(drill().schema(), match.state(), [&](auto bytes) { write_all(file, bytes); },
                      {rng.between(1, 9), rng.between(5, 20)});
  for (const Frame& frame : random_frames(rng, match.state(), rng.between(0, 24))) {
    match.step(frame);
    writer.add(frame, match.state());
  }
  static_cast<void>(writer.finish(match.state()));
  // A port need not decode a schema, so the first record is left alone.
  for (const Bytes& tried : {file, mangled(rng, file), changed_replay(rng, file, mangling(rng), 1),
                             changed_replay(rng, file, mangling(rng), 1)}) {
    draft.recorder.begin_case("rollback.replay", drill_id(), Hex{tried});
  }
}

}  // namespace

Families rollback_families() {
  return {{"rollback", "clock", "rollback.clock", draw_clock},
          {"rollback", "inputs", "rollback.input-registry", draw_input_registry},
          {"rollback", "ledger", "rollback.effects-once", draw_pending_effects},
          {"rollback", "rewinds", "rollback.tick", draw_rewinds},
          {"rollback", "predictions", "rollback.predict", draw_predictions},
          {"rollback", "frames", "rollback.frame-bits", draw_frame_bits},
          {"rollback", "replays", "rollback.replay", draw_replays}};
}

}  // namespace actionnet::kit
