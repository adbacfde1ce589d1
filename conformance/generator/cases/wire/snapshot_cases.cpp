// The wire layer's cases on snapshots.

#include <bit>
#include <functional>
#include <sstream>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

using Effects = std::vector<TimedEffect>;

Hex encoded_or_none(const State* state) {
  return {state != nullptr ? encode_state(*state) : Bytes{}};
}

void both_ways(Recorder& recorder, const State* baseline, const State& state,
               const Effects& effects = {}) {
  const Json content = recorder
                           .begin_case("wire.write_snapshot", encoded_or_none(baseline),
                                       Hex{encode_state(state)}, effects)
                           .ok;
  recorder.step("wire.read_snapshot", encoded_or_none(baseline), state.tick, content);
}

State after_ticks(State state, int ticks) {
  WorldManager world(std::move(state));
  for (; ticks > 0; --ticks) world.step();
  return world.state();
}

State aged(State state, int32_t ticks) {
  state.tick = tick_after(state.tick, ticks);
  return state;
}

State with_bodies(const std::vector<Body>& bodies, const Settings& settings = baseline_settings) {
  State state = *make_state(settings, 1);
  for (const Body& body : bodies) put(state.world, body);
  return state;
}

void add_number_cases(Recorder& recorder) {
  recorder.begin_group("numbers/changes",
                       "Changes of every width and either sign, and differences that wrap.",
                       {"wire.numbers"});
  const State baseline = with_bodies({});
  for (const int32_t first_bit : {0, 8, 16, 24}) {
    Effects effects;
    for (int32_t bit = first_bit; bit < first_bit + 8; ++bit) {
      const uint32_t power = 1U << bit;
      effects.push_back(
          {Tick{1},
           {{}, power, {static_cast<int32_t>(power - 1), static_cast<int32_t>(0 - power)}}});
      effects.push_back({Tick{1}});
    }
    both_ways(recorder, &baseline, aged(baseline, 1), effects);
  }
  recorder.begin_group("numbers/skips", "Skips on each side of a power of two.",
                       {"wire.numbers", "wire.lists"});
  State many = two_players();
  for (uint16_t variable = 10; variable < 150; ++variable) {
    write_variable(many.values, {Scope::world, 0, variable}, 1);
  }
  State changed = aged(many, 1);
  size_t index = 0;
  for (const size_t skip : {0, 1, 2, 3, 6, 7, 8, 31, 62}) {
    index += skip;
    changed.values[index++].value += 1000;
  }
  both_ways(recorder, &many, changed);
}

void add_record_cases(Recorder& recorder) {
  recorder.begin_group("records/each-word",
                       "Each field of a body and of the core changes alone, so that two in the "
                       "wrong order are seen.",
                       {"wire.records"});
  const State baseline = with_bodies({{.shape = crate(20, 10)}});
  const std::vector<std::function<void(Body&)>> changes{
      [](Body& b) { b.idle = 3; },
      [](Body& b) { b.type = BodyType::kinematic; },
      [](Body& b) { b.shape = ball(10); },
      [](Body& b) { b.shape.half.y = 7000; },
      [](Body& b) { b.mass = 250; },
      [](Body& b) { b.restitution = 9; },
      [](Body& b) { b.friction = 9; },
      [](Body& b) { b.drag = 9; },
      [](Body& b) { b.angular_drag = 9; },
      [](Body& b) { b.gravity_scale = -9; },
      [](Body& b) { b.max_speed = 9; },
      [](Body& b) { b.layer = 0x80000001; },
      [](Body& b) { b.mask = 9; },
      [](Body& b) { b.sensor = true; },
      [](Body& b) { b.lock_rotation = true; },
      [](Body& b) {
        b.acceleration = {-9, 4};
      },
      [](Body& b) { b.rim_acceleration = -9; },
      [](Body& b) { b.owner = Seat{64}; },
      [](Body& b) { b.blueprint = BlueprintId{UINT16_MAX}; }};
  for (const auto& change : changes) {
    State state = after_ticks(baseline, 1);
    change(state.world.awake[0]);
    both_ways(recorder, &baseline, state);
  }
  State state = aged(baseline, 1);
  state.random = {1, 2, 3, UINT32_MAX};
  state.world.next_id = BodyId{UINT32_MAX};
  state.world.settings = {1, 240, {-5, 6}, px(700, 800), 9, 10, 11, 12};
  both_ways(recorder, &baseline, state);

  recorder.begin_group("records/players", "A player's words, all eight axes among them.",
                       {"wire.records"});
  const State two_of_them = two_players();
  state = aged(two_of_them, 2);
  state.players[0] = {
      one, second_pawn, {0x80000001, {1, -2, 3, -4, 5, -6, INT16_MAX, INT16_MIN}}, 0xC0000000};
  state.players[1].before = 1;
  state.players.push_back({Seat{64}});
  both_ways(recorder, &two_of_them, state);
}

void add_coasting_cases(Recorder& recorder) {
  Rng rng = recorder.begin_group("coasting",
                                 "Free flight costs nothing, at any phase, rate and age; and a "
                                 "body that was pushed is read against the mean of its speeds.",
                                 {"wire.coasting"});
  for (const auto& [rate, age] : {std::pair{60, 1}, {60, 7}, {20, 45}, {240, 301}, {61, 60}}) {
    std::vector<Body> bodies;
    bodies.reserve(4);
    for (int i = 0; i < 4; ++i) {
      bodies.push_back({.shape = ball(2),
                        .position = px(i * 90'000, 0),
                        .velocity = rng.within(px(900)),
                        .spin = rng.between(-3'000'000, 3'000'000),
                        .drag = i / 2 * 700,
                        .angular_drag = i % 2 * 900});
    }
    const State baseline =
        after_ticks(with_bodies(bodies, {.solver = first_solver_revision, .tick_rate = rate}),
                    rng.between(1, 19));
    both_ways(recorder, &baseline, after_ticks(baseline, age));
  }
  recorder.begin_group(
      "coasting/wraps",
      "The fastest body at the greatest age leaves 32 bits, and only awake bodies coast.",
      {"wire.coasting"});
  const State fast = with_bodies({{.position = px(1'000'000, -1'000'000),
                                   .velocity = px(5600, -5600),
                                   .spin = -max_spin(pixel)}},
                                 {.solver = first_solver_revision, .tick_rate = 20});
  both_ways(recorder, &fast, aged(fast, limits::snapshot_age));

  rng = recorder.begin_group(
      "coasting/wide",
      "The greatest age times a tick's turn has 54 bits, and all of the low 32 count.",
      {"wire.coasting"});
  std::vector<Body> tops(8, {.shape = ball(1)});
  for (Body& top : tops) top.spin = max_spin(pixel) - rng.between(0, 1'000'000);
  const State spinning = with_bodies(tops, {.solver = first_solver_revision, .tick_rate = 20});
  both_ways(recorder, &spinning, aged(spinning, limits::snapshot_age));
}

void add_list_cases(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "lists/matches", "Bodies, players and values come, change and go, with the effects between.",
      {"wire.lists", "wire.snapshot"});
  for (const Tick origin : origins) {
    WorldManager match(drill(), two_players(origin));
    for (int round = 0; round < 4; ++round) {
      const State baseline = match.state();
      Effects effects;
      for (const Frame& frame : random_frames(rng, baseline, 12)) {
        for (const Effect& effect : match.step(frame).effects) {
          effects.push_back({match.state().tick, effect});
        }
      }
      both_ways(recorder, &baseline, match.state(), effects);
    }
    both_ways(recorder, nullptr, match.state());
  }
  Rng crowds = recorder.begin_group(
      "lists/contacts",
      "Contacts of one and two points, overlaps, and a pile that falls asleep and wakes.",
      {"wire.lists", "wire.records"});
  for (int i = 0; i < 3; ++i) {
    const State baseline = after_ticks({.world = crowded_world(crowds, 9)}, 1);
    both_ways(recorder, nullptr, baseline);
    both_ways(recorder, &baseline, after_ticks(baseline, 2));
  }
  const State pile = after_ticks(
      with_bodies({{.shape = crate(40, 20), .position = px(50, 90), .friction = 500},
                   {.shape = ball(10), .position = px(50, 70), .friction = 500}},
                  {.solver = first_solver_revision, .gravity = px(0, 500), .size = px(100, 100)}),
      3);
  const State asleep = after_ticks(pile, 200);
  WorldManager woken(asleep);
  woken.step(commanding({SetVelocity{BodyId{6}, px(30, 0)}}));
  woken.step();
  both_ways(recorder, &pile, asleep);
  both_ways(recorder, &asleep, after_ticks(asleep, 5));
  both_ways(recorder, &asleep, woken.state());
  both_ways(recorder, nullptr, asleep);

  recorder.begin_group("lists/one-static", "A level of one body stays as it was.", {"wire.lists"});
  const State bare = with_bodies({{.type = BodyType::fixed}});
  both_ways(recorder, &bare, after_ticks(bare, 1));
}

// Content is spelt out for the cases that no writer would produce: 0 and 1 are bits, +n and -n are
// changes, sN is a skip, and zN is N bits of 0.
Hex spelt(uint32_t hash, const std::string& text) {
  BitWriter out;
  out.write(hash, 32);
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const int64_t number = word.size() > 1 ? std::stoll(word.substr(1)) : 0;
    if (word[0] == '+' || word[0] == '-') {
      const auto folded = static_cast<uint32_t>(word[0] == '+' ? 2 * number : 2 * number - 1);
      const auto top = static_cast<int>(std::bit_width(folded)) - 1;
      out.write(1 | top << 1, 6);
      out.write(folded, top);
    } else if (word[0] == 's') {
      const auto top = static_cast<int>(std::bit_width(static_cast<uint32_t>(number + 1))) - 1;
      out.write((1U << top) - 1, top + 1);
      out.write(static_cast<uint32_t>(number + 1), top);
    } else {
      for (int64_t left = word[0] == 'z' ? number : 1; left > 0; --left) {
        out.write_flag(word == "1");
      }
    }
  }
  return {out.bytes()};
}

void add_error_cases(Recorder& recorder) {
  const State baseline = with_bodies({{.shape = ball(10)}});
  State next = aged(baseline, 1);
  next.world.phase = 1;
  const auto read = [&](const Hex& content) {
    recorder.begin_case("wire.read_snapshot", Hex{encode_state(baseline)}, next.tick, content);
  };
  const auto read_each = [&](std::initializer_list<const char*> texts) {
    for (const char* text : texts) read(spelt(hash_state(next), text));
  };
  // With no change, the core is 3 bits, and each section and the effects 1. MOVE is the fourth.
  recorder.begin_group("snapshot/one-encoding",
                       "After the plain one: too few bytes, too many, padding, and edits that "
                       "change nothing or could be shorter.",
                       {"wire.snapshot"});
  read_each({"z12", "z8", "z20", "z12 1", "0 0 1 z14 z9", "z6 1 s0 1 z8 z6",
             "z6 1 s0 1 0 0 0 +1 0 0 0 1 z21 z6", "z6 1 s0 0 0 1 s0 0 1 +5 z7 1 0 0 +9000 z18 z6"});
  read({});
  recorder.begin_group(
      "snapshot/words",
      "Edits past the end of a list, too wide a skip, and words that their fields cannot hold.",
      {"wire.lists", "wire.records"});
  read_each({"z6 1 s1 0 0 z6", "z6 1 s2 0 1 +6 z8 z6", "z6 1 s1 1 +1 z7 z6", "z6 1 s2097151 0 0 z6",
             "z6 1 s0 1 z6 +256 0 z6", "z6 1 s0 1 z7 1 +3 z20 z6", "z6 1 s0 1 z7 1 0 +2 z19 z6",
             "z6 1 s0 1 z7 1 0 -1 z19 z6", "z6 1 s0 1 z7 1 0 0 0 +10000 z17 z6",
             "z6 1 s0 1 z7 1 z13 +2 z7 z6", "z6 1 s0 1 z7 1 z19 +65536 0 z6",
             "z7 1 s0 0 1 +5 +1 z3 1 +3 0 0 z5", "z7 1 s0 0 1 +5 +1 0 +1 0 1 +1 0 0 z5",
             "z9 1 s0 0 1 +1 0 0 1 0 +32768 z7 z3", "z10 1 s0 0 1 +3 0 0 +1 0 0",
             "z11 1 0 +65536 z4 0", "0 0 1 z4 +256 z9 z9"});
  read_each({"z3 1 s0 0 0 z9", "z4 1 s0 0 0 z8", "z5 1 s0 0 0 z7", "z8 1 s0 0 0 z4"});
  recorder.begin_group(
      "snapshot/illegal",
      "A state that is past a limit or out of order is refused before its hash is looked at.",
      {"wire.snapshot"});
  read_each({"+59 0 0 z9", "0 -1 0 z9", "0 0 1 z5 -60 z8 z9", "z6 1 s0 1 0 0 0 +1000000001 z4 z6",
             "z6 1 s0 1 z7 1 +2 z20 z6", "z6 1 s1 0 1 0 z8 z6", "z7 1 s0 0 1 +5 +1 z4 z5",
             "z9 1 s0 0 1 +65 z3 z3", "z10 1 s0 0 1 z4 0 0"});
  recorder.begin_group("snapshot/malformed-first",
                       "Bad edits, or bits that run out, count before a state that is illegal.",
                       {"wire.snapshot", "wire.lists"});
  read_each({"+59 0 0 z3 1 s2 0 0 z16", "+59 0 0 z3 1 s0 1 z7 1 +3 z40",
             "+59 0 0 z4 1 s0 0 1 +5 +1 z3 1 +3 z40", "+100000 0 0"});
  recorder.begin_group(
      "snapshot/hash",
      "A legal state with another hash is a desync, as when the baseline is not the sender's.",
      {"wire.snapshot"});
  read_each({"z6 1 s0 1 0 0 0 +1 z4 z6", "z6 1 s0 0 0 z6"});
  read(spelt(hash_state(next) ^ 0x80000000, "z12"));
  recorder.begin_group("snapshot/effects",
                       "A snapshot has up to 256 effects, and their ticks may be any.",
                       {"wire.snapshot"});
  for (const size_t count : {256, 257}) {
    std::string text = "z11 1 -5 +1 z4";
    for (size_t i = 1; i < count; ++i) text += " 1 z6";
    read(spelt(hash_state(next), text + " 0"));
  }
}

void add_snapshots(Recorder& recorder) {
  add_number_cases(recorder);
  add_record_cases(recorder);
  add_coasting_cases(recorder);
  add_list_cases(recorder);
  add_error_cases(recorder);
}

}  // namespace

void add_snapshot_cases(VectorFiles& files) {
  add_files(files, "wire", {{"snapshots", add_snapshots}});
}

}  // namespace actionnet::kit
