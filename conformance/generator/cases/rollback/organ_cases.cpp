// The cases that play the organ, in each layer that has a game.

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/tuning/recorded_match.hpp"

namespace actionnet::kit {
namespace {

constexpr Seat last_seat{64};

GameId organ_id() { return id_of(organ().schema()); }

Input any_chord(Rng& rng) {
  Input input{rng.pick({next_random(rng.random), uint32_t{1} << 31, UINT32_MAX, uint32_t{0}})};
  for (int16_t& axis : input.axes) {
    axis = static_cast<int16_t>(rng.pick({0, 1, rng.between(-300, 300), INT16_MIN, INT16_MAX}));
  }
  return input;
}

// The seats are those at which a mask of 32 or of 64 bits goes wrong.
Frames recital(Rng& rng) {
  const auto any_seat = [&] { return static_cast<Seat>(rng.pick({1, 32, 33, 63, 64, 65})); };
  Frames frames{{.joins = {last_seat, one, Seat{33}}}};
  while (frames.size() < 10) {
    Frame& frame = frames.emplace_back();
    if (rng.one_in(4)) frame.leaves.push_back(any_seat());
    if (rng.one_in(2)) frame.joins.push_back(any_seat());
    while (!rng.one_in(3)) frame.inputs.push_back({any_seat(), any_chord(rng)});
  }
  return frames;
}

void add_organ_matches(Recorder& recorder) {
  recorder.begin_group("organ/schema", "It has as many buttons and axes as a game may.",
                       {"rollback.organ", "rollback.schema"});
  recorder.begin_case("rollback.schema", "organ");

  Rng rng = recorder.begin_group(
      "organ/matches",
      "Button 31 has its edges, seat 64 its player, and each variable its initial value.",
      {"rollback.organ", "rollback.input", "rollback.seats", "rollback.state"});
  for (int i = 0; i < 3; ++i) {
    recorder.begin_case("rollback.start", "w", organ_id(), Seed{});
    recorder.step("world.step", "w", recital(rng));
    const Json state = recorder.step("world.encode", "w").ok;
    recorder.step("rollback.load", "w", organ_id(), state);
  }

  rng = recorder.begin_group("organ/frames", "32 buttons, and axes of 2 to 16 bits.",
                             {"rollback.frame-bits"});
  for (int i = 0; i < 3; ++i) {
    const Frames frames = recital(rng);
    const Json bits = recorder.begin_case("rollback.write_frames", organ_id(), frames).ok;
    recorder.step("rollback.read_frames", organ_id(), frames.size(), bits);
  }

  recorder.begin_group("organ/sampler", "The last button and the last axis are sampled too.",
                       {"rollback.sampler", "rollback.predict"});
  recorder.begin_case("rollback.start", "w", organ_id(), Seed{});
  recorder.step("world.step", "w", Frames{{.joins = {last_seat}}});
  recorder.step("rollback.predictor", "p", "w", PredictionOptions{last_seat});
  for (const bool down : {true, false}) {
    for (const int button : {0, 30, 31}) recorder.step("rollback.button", "p", button, down);
    for (const int axis : {0, 7}) {
      recorder.step("rollback.axis", "p", axis, down ? 499 : -1000, 999);
    }
    recorder.step("rollback.advance", "p");
  }
}

void add_organ_server(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "organ/server", "It ticks at the game's own rate, and passes on every button and axis.",
      {"net.tick", "net.inputs", "net.frames"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedClients clients(recorder, way, 2, *start_match(organ()), organ());
    const Tick loaded = clients.join(2);
    std::vector<Input> inputs(6);
    for (Input& input : inputs) input = clean_input(organ().schema(), any_chord(rng));
    clients.send_inputs(2, 1, loaded, clients.tick(8), inputs);
    clients.wait(200, {{fact(2, way == Replication::state ? "state" : "frame")}});
    clients.freeze(1000);
    clients.wait(10);
  }
}

void add_organ_match(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "organ/match", "The client, and then the server, of a match at another rate than 60.",
      {"tuning.client", "tuning.server"});
  RecordedMatch match(rng, {Replication::inputs, 5, challenge}, *start_match(organ()), organ_id());
  RecordedMatch::Side& client = match.add_client({30, 20, 10});
  match.play(900);
  client.stall(400);
  match.play(800);
  record_side(recorder, client);
  record_side(recorder, match.server());
}

}  // namespace

void add_organ_cases(VectorFiles& files) {
  add_files(files, "rollback", {{"organ", add_organ_matches}});
  add_files(files, "net", {{"organ", add_organ_server}});
  add_files(files, "tuning", {{"organ", add_organ_match}});
}

}  // namespace actionnet::kit
