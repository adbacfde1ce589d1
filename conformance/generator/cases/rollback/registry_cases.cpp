// The rollback layer's cases on the clock, the two registries and the ledger of effects.

#include <numeric>

#include "actionnet/internal/rollback/pending_effects.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/rollback/input_registry.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

// `count` times from `start`, each `gap()` after the last.
std::vector<Time> times_from(uint64_t start, int count, auto gap) {
  std::vector<Time> times;
  while (std::ssize(times) < count) times.push_back(time_from_us(start += gap()));
  return times;
}

void add_clock_cases(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "clock/exact", "A tick is no whole number of microseconds, and nothing may be rounded away.",
      {"rollback.clock"});
  for (const int32_t rate : {20, 60, 144, 240}) {
    recorder.begin_case("rollback.clock", "c", rate, 60, Time{});
    recorder.step("rollback.elapse", "c",
                  times_from(0, 30, [&] { return rng.between(0, 40'000); }));
  }
  recorder.begin_case("rollback.clock", "c", 60, 60, Time{});
  recorder.step("rollback.elapse", "c",
                std::vector{Time{16'666}, Time{16'667}, Time{49'999}, Time{50'000}});

  recorder.begin_group(
      "clock/a-day", "Time wraps twenty times in a day, and the clock neither notices nor drifts.",
      {"rollback.clock"});
  recorder.begin_case("rollback.clock", "c", 239, INT32_MAX, Time{UINT32_MAX - 5});
  recorder.step("rollback.elapse", "c",
                times_from(UINT32_MAX - 5, 49, [] { return 1'763'265'307; }));

  recorder.begin_group("clock/catch-up",
                       "Catching up is capped, what is dropped is not owed, and time that goes "
                       "back counts for nothing.",
                       {"rollback.clock"});
  recorder.begin_case("rollback.clock", "c", 60, 4, Time{});
  recorder.step("rollback.elapse", "c",
                std::vector{Time{66'667}, Time{160'000}, Time{10'000'000}, Time{10'016'667},
                            Time{5}, Time{5}, Time{20'000}, Time{20'000 + (1U << 31)}});

  recorder.begin_group("clock/one-at-a-time", "The cap may be a single tick.", {"rollback.clock"});
  recorder.begin_case("rollback.clock", "c", 60, 1, Time{});
  recorder.step("rollback.elapse", "c", std::vector{Time{40'000}, Time{50'000}});

  recorder.begin_group("clock/pace",
                       "A pace stretches ticks from then on, and none can stop the clock.",
                       {"rollback.clock"});
  recorder.begin_case("rollback.clock", "c", 240, INT32_MAX, Time{});
  uint64_t now = 0;
  for (const int32_t pace : {1001, 970, 0, -5, 2001, INT32_MAX}) {
    recorder.step("rollback.pace", "c", pace);
    recorder.step("rollback.elapse", "c",
                  std::vector{time_from_us(now += 12'345), time_from_us(now += INT32_MAX)});
  }
}

// Each input is marked with its place in the list, so that a lookup shows which was kept.
std::vector<TimedInput> inputs_at(Tick origin, const std::vector<int32_t>& offsets) {
  std::vector<TimedInput> inputs;
  inputs.reserve(offsets.size());
  for (const int32_t offset : offsets) {
    inputs.push_back({tick_after(origin, offset), {static_cast<uint32_t>(inputs.size() + 1)}});
  }
  return inputs;
}

std::vector<Tick> ticks_at(Tick origin, const std::vector<int32_t>& offsets) {
  std::vector<Tick> ticks;
  for (const TimedInput& timed : inputs_at(origin, offsets)) ticks.push_back(timed.tick);
  return ticks;
}

void add_input_cases(Recorder& recorder) {
  recorder.begin_group(
      "inputs/arrival",
      "Duplicate, late and far-future inputs are refused, wherever the tick counter stands.",
      {"rollback.input-registry", "rollback.tick-order"});
  for (const Tick now : origins) {
    recorder.begin_case("rollback.inputs", "r", now, 300, 120);
    recorder.step("rollback.store", "r", one,
                  inputs_at(now, {5, 1, 1, 0, -10'000, 120, 121, 10'000, 3}));
    for (const int seat : {0, 64, 65}) {
      recorder.step("rollback.store", "r", static_cast<Seat>(seat), inputs_at(now, {1}));
    }
    recorder.step("rollback.seal", "r", tick_after(now, 4));
    recorder.step("rollback.store", "r", one, inputs_at(now, {3, 4, 124, 125}));
    recorder.step("rollback.look_up", "r", one,
                  ticks_at(now, {0, 1, 2, 3, 4, 5, 119, 121, 10'000}));
    recorder.step("rollback.forget", "r", one);
    for (const int seat : {1, 64}) {
      recorder.step("rollback.look_up", "r", static_cast<Seat>(seat), ticks_at(now, {5}));
    }
  }

  recorder.begin_group(
      "inputs/capacity",
      "A seat keeps its 300 latest inputs. An index of tick mod 300 breaks at the wrap.",
      {"rollback.input-registry"});
  const Tick start{UINT32_MAX - 150};
  recorder.begin_case("rollback.inputs", "r", start, 300, 120);
  for (int32_t first = 1; first < 303; first += 101) {
    std::vector<int32_t> offsets(101);
    std::iota(offsets.begin(), offsets.end(), first);
    recorder.step("rollback.store", "r", one, inputs_at(start, offsets));
    recorder.step("rollback.seal", "r", tick_after(start, first + 100));
  }
  recorder.step("rollback.look_up", "r", one,
                ticks_at(start, {3, 4, 5, 55, 150, 151, 152, 246, 303, 304}));

  Rng rng = recorder.begin_group(
      "inputs/disorder",
      "Inputs come in any order and with gaps, and the earliest is the one forgotten.",
      {"rollback.input-registry"});
  for (Tick now : origins) {
    recorder.begin_case("rollback.inputs", "r", now, 6, 4);
    for (int turn = 0; turn < 12; ++turn) {
      recorder.step("rollback.store", "r", two,
                    inputs_at(now, {rng.between(-2, 5), rng.between(1, 4), rng.between(1, 4)}));
      recorder.step("rollback.seal", "r", now = tick_after(now, rng.pick({0, 1, 2, 3, 30})));
      recorder.step("rollback.look_up", "r", two,
                    ticks_at(now, {rng.between(-40, 0), rng.between(-6, 0), 1}));
    }
  }

  recorder.begin_group("inputs/smallest",
                       "It may look one tick ahead, or all but one of its capacity.",
                       {"rollback.input-registry"});
  for (const auto& [capacity, ahead] : {std::pair{2, 1}, {9, 1}, {5, 4}}) {
    recorder.begin_case("rollback.inputs", "r", Tick{}, capacity, ahead);
    for (const Tick now : ticks_at(Tick{}, {1, 2, 3})) {
      recorder.step("rollback.seal", "r", now);
      recorder.step("rollback.store", "r", one, inputs_at(now, {ahead, ahead + 1}));
    }
    recorder.step("rollback.look_up", "r", one, ticks_at(Tick{}, {2, 3, 4, 7}));
  }
}

struct Return {
  int32_t from;
  int32_t to;
};

// Plays from tick 0 with `frames` at their ticks, rewinds, and plays on a little past where it was.
void add_rewind(Recorder& recorder, const std::string& name, const std::string& purpose,
                const std::map<int32_t, Frame>& frames, Return rewind) {
  const auto play = [&](int32_t after, int32_t last) {
    Frames run;
    while (++after <= last) run.push_back(frames.contains(after) ? frames.at(after) : Frame{});
    recorder.step("rollback.play", "w", run);
  };
  recorder.begin_group("snapshots/" + name, purpose, {"rollback.state-registry"});
  begin_from(two_players(Tick{}), recorder);
  recorder.step("rollback.states", "w", 120);
  play(0, rewind.from);
  recorder.step("rollback.restore", "w", rewind.to);
  play(rewind.to, rewind.from + 2);
}

void add_snapshot_cases(Recorder& recorder) {
  const Frame marked =
      commanding({SetVelocity{first_pawn, px(30, 4), 999}, SetVariable{raw(drill().life), 6, 7}});
  add_rewind(recorder, "despawn", "A body that was despawned is back, whole, with its variables.",
             {{1, marked}, {2, commanding({Despawn{first_pawn}})}}, {3, 1});
  add_rewind(recorder, "spawn",
             "A body that was spawned at tick 100 is absent from 95 to 99, and gets its id again.",
             {{100, commanding({SpawnBlueprint{drill().shot, one, px(9, 9)}})}}, {102, 95});
  add_rewind(recorder, "impulse",
             "An impulse is applied once, at its tick, when that tick is replayed.",
             {{50, commanding({Impulse{first_pawn, {{0, px(90)}}}})}}, {55, 48});
  add_rewind(recorder, "players",
             "A snapshot has the players, their edges, their cooldowns and the random generator.",
             {{2, holding(one, drill().fire)},
              {5, holding(two, drill().fire)},
              {6, {.leaves = {one}, .joins = {Seat{3}}}}},
             {12, 3});

  recorder.begin_group(
      "snapshots/capacity",
      "It keeps the latest few, finds only an exact tick, and drops an abandoned future.",
      {"rollback.state-registry", "rollback.tick-order"});
  for (const Tick start : {Tick{100'000}, Tick{UINT32_MAX - 6}}) {
    begin_from(two_players(start), recorder);
    recorder.step("rollback.states", "w", 7);
    recorder.step("rollback.play", "w", Frames(10, holding(one, drill().fire)));
    for (const Tick tick : ticks_at(start, {3, 11, 17, 10, 7, 6, 4})) {
      recorder.step("rollback.restore", "w", tick);
    }
    recorder.step("rollback.play", "w", Frames{holding(two, drill().fire)});
    for (const Tick tick : ticks_at(start, {6, 10, 4, 5})) {
      recorder.step("rollback.restore", "w", tick);
    }
  }

  recorder.begin_group("snapshots/only-one", "It may keep a single snapshot.",
                       {"rollback.state-registry"});
  begin_from(two_players(Tick{}), recorder);
  recorder.step("rollback.states", "w", 1);
  recorder.step("rollback.play", "w", Frames(2));
  for (const Tick tick : {Tick{1}, Tick{2}}) recorder.step("rollback.restore", "w", tick);
}

void add_ledger_cases(Recorder& recorder) {
  using Effects = std::vector<TimedEffect>;
  Tick origin{};
  int32_t made = 0;
  // Each has a strength of its own, so that a notice shows whose fields it carries.
  const auto at = [&](int32_t offset, uint16_t kind = 0, uint32_t key = 1) {
    return TimedEffect{tick_after(origin, offset), {EffectKind{kind}, key, {}, ++made}};
  };
  // One pass of prediction for each list, and then the server's word. Compilers differ in which
  // argument they work out first, so at most one of the two may call `at`.
  const auto add = [&](const std::vector<Effects>& passes, const Effects& confirmed) {
    recorder.begin_case("rollback.ledger", "e", 3);
    for (const Effects& pass : passes) {
      recorder.step("rollback.unclaim", "e");
      recorder.step("rollback.sight", "e", pass);
    }
    recorder.step("rollback.settle", "e", confirmed, tick_after(origin, 5));
    recorder.step("rollback.settle", "e", Effects{}, tick_after(origin, 99));
  };
  const auto begin = [&](const char* name, const char* purpose) {
    return recorder.begin_group(std::string("ledger/") + name, purpose, {"rollback.effects-once"});
  };
  begin("identity",
        "Two effects are the same only if their kind and key are, and a claimed one is not matched "
        "again.");
  const Effects other_kind{at(4, 1)};
  add({{at(4)}, {at(4, 1), at(4, 0, 2), at(4), at(4)}}, other_kind);
  begin("follows",
        "A sighted effect takes the new tick and fields, so it can move further than the slack in "
        "all.");
  add({{at(1)}, {at(4)}, {at(7)}}, {});
  begin("nearest",
        "The nearest unclaimed one is matched, and in a tie the lowest serial, whichever has the "
        "earlier tick.");
  add({{at(2), at(5)}, {at(4)}}, {});
  add({{at(6), at(2)}, {at(4)}}, {});
  const Effects between{at(4)};
  add({{at(2), at(6)}}, between);
  add({{at(3), at(6)}, {at(3), at(4)}}, {});
  begin("cancelled",
        "Effects are cancelled in order of serial, as soon as the slack has passed and no sooner.");
  add({{at(3, 0, 1), at(2, 0, 2), at(1, 0, 3)}}, {});

  Rng rng = begin("random", "Under any sightings and confirmations, across the wrap too.");
  const auto some = [&](int32_t low, int32_t high) {
    Effects effects;
    while (!rng.one_in(5)) {
      const int32_t offset = rng.between(low, high);
      effects.push_back(at(offset, rng.pick<uint16_t>({0, 0, 0, 1})));
    }
    return effects;
  };
  for (size_t i = 0; i < 9; ++i) {
    origin = origins[i % origins.size()];
    const std::vector<Effects> passes{some(0, 9), some(0, 9), some(0, 9)};
    add(passes, some(0, 5));
  }
}

}  // namespace

void add_registry_cases(VectorFiles& files) {
  add_files(files, "rollback",
            {{"clock", add_clock_cases},
             {"inputs", add_input_cases},
             {"snapshots", add_snapshot_cases},
             {"ledger", add_ledger_cases}});
}

}  // namespace actionnet::kit
