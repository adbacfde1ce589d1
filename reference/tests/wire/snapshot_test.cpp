#include "actionnet/internal/wire/snapshot.hpp"

#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

Bytes content_of(const State* baseline, const State& state,
                 std::span<const TimedEffect> effects = {}) {
  BitWriter out;
  write_snapshot(out, baseline, state, hash_state(state), effects);
  return out.bytes();
}

State run_for(State state, int ticks) {
  WorldManager world(std::move(state));
  for (; ticks > 0; --ticks) world.step();
  return world.state();
}

RC_GTEST_PROP(Snapshots, GiveTheExactStateOfAMatch, (uint64_t seed)) {
  kit::Rng rng(seed);
  WorldManager match(drill(), two_players(Tick{UINT32_MAX - 20}));
  SnapshotReader reader;
  for (int round = 0; round < 4; ++round) {
    const State baseline = match.state();
    std::vector<TimedEffect> effects;
    for (const Frame& frame : kit::random_frames(rng, baseline, rng.between(1, 20))) {
      for (const Effect& effect : match.step(frame).effects) {
        effects.push_back({match.state().tick, effect});
      }
    }
    for (const State* from : {&baseline, static_cast<const State*>(nullptr)}) {
      RC_ASSERT(!reader.read(content_of(from, match.state(), effects), from, match.state().tick));
      RC_ASSERT(reader.state() == match.state());
      RC_ASSERT(reader.effects().size() == effects.size());
    }
  }
}

RC_GTEST_PROP(Snapshots, GoFromAnyWorldToAnyOther, (uint64_t seed)) {
  kit::Rng rng(seed);
  const State baseline = run_for({.world = kit::extreme_world(rng, 6)}, 2);
  State state = run_for({.world = kit::crowded_world(rng, 12)}, 3);
  state.tick = tick_after(baseline.tick, rng.extreme(1, limits::snapshot_age));
  SnapshotReader reader;
  RC_ASSERT(!reader.read(content_of(&baseline, state), &baseline, state.tick));
  RC_ASSERT(reader.state() == state);
}

RC_GTEST_PROP(Snapshots, ThatAreDamagedAreRefused, (uint64_t seed)) {
  kit::Rng rng(seed);
  const State baseline = run_for({.world = kit::crowded_world(rng, 8)}, 1);
  const State state = run_for(baseline, 3);
  const Bytes content = content_of(&baseline, state);
  SnapshotReader reader;
  for (int tries = 0; tries < 20; ++tries) {
    Bytes damaged = content;
    const int32_t bit = rng.between(0, 8 * static_cast<int32_t>(content.size()) - 1);
    damaged[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    // The one change that the hash cannot see is to the effects.
    const bool is_refused = reader.read(damaged, &baseline, state.tick).has_value();
    const bool has_other_effects = reader.state() == state && !reader.effects().empty();
    RC_ASSERT(is_refused || has_other_effects);
  }
}

TEST(Snapshots, SpendNothingOnFreeFlightOrOnTheLevel) {
  State baseline = *make_state(baseline_settings);
  const size_t empty = content_of(&baseline, run_for(baseline, 1)).size();
  for (int i = 0; i < 50; ++i) {
    kit::put(baseline.world, {.shape = kit::crate(10, 10),
                              .position = kit::px(1000 * i, 0),
                              .velocity = {777 * i - 20'000, 123'457},
                              .spin = 9'001 * i});
    kit::put_static(baseline.world, {.position = kit::px(100 * i, -500)});
  }
  baseline = run_for(baseline, 57);
  const State state = run_for(baseline, 70);
  const Bytes content = content_of(&baseline, state);
  EXPECT_EQ(content.size(), empty);

  SnapshotReader reader;
  ASSERT_FALSE(reader.read(content, &baseline, state.tick));
  EXPECT_TRUE(reader.state().world.statics.shares_with(baseline.world.statics));
}

TEST(Snapshots, AgainstAnotherBaselineAreADesync) {
  State baseline = two_players();
  WorldManager match(drill(), baseline);
  match.step();
  const Bytes content = content_of(&baseline, match.state());
  ++baseline.world.awake[0].position.x;
  EXPECT_EQ(code_of(SnapshotReader().read(content, &baseline, match.state().tick)),
            ErrorCode::desync);
}

}  // namespace
}  // namespace actionnet::testing
