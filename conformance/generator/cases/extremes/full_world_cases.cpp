// The extremes layer's cases for the limit of 100000 bodies.

#include "actionnet/internal/wire/snapshot.hpp"
#include "generator/builtin_cases.hpp"

namespace actionnet::kit {
namespace {

constexpr auto most_bodies = static_cast<uint32_t>(limits::bodies);

void add_last_spawns(Recorder& recorder) {
  recorder.begin_group("full-world/spawn",
                       "The 100000th body is accepted and the next is refused, whatever their "
                       "types. An illegal body is refused first, and a despawn makes room.",
                       {"world.spawn", "extremes.fill"});
  const Body moving{.shape = ball(1), .position = px(500, 0)};
  const Body fixed{.type = BodyType::fixed, .shape = ball(1)};
  recorder.begin_case("world.create", "w", baseline_settings, Seed{}, std::vector<Body>{});
  recorder.step("extremes.fill", "w", most_bodies - 1);
  for (const Command& command : {Command{Spawn{moving}},
                                 {Spawn{moving}},
                                 {Spawn{fixed}},
                                 {Spawn{{.shape = ball(1), .mass = 0}}}}) {
    recorder.step("world.apply", "w", command);
  }
  recorder.step("world.hash", "w");
  recorder.step("world.apply", "w", Command{Despawn{BodyId::first}});
  recorder.step("world.apply", "w", Command{Spawn{fixed}});

  recorder.begin_group("full-world/walls", "The walls do not count toward the 100000 bodies.",
                       {"world.spawn", "extremes.fill"});
  Settings walled = baseline_settings;
  walled.size = px(640, 360);
  recorder.begin_case("world.create", "w", walled, Seed{}, std::vector<Body>{});
  recorder.step("extremes.fill", "w", most_bodies - 1);
  recorder.step("world.apply", "w", Command{Spawn{fixed}});
  recorder.step("world.apply", "w", Command{Spawn{fixed}});
}

// Its hash is wrong, so that no answer has the state.
Hex snapshot_with(uint32_t statics, uint32_t movers) {
  State state = *make_state(baseline_settings, 0, Features{});
  World& world = state.world;
  std::vector<Body>& level = world.statics.edit();
  for (uint32_t i = 0; i < statics + movers; ++i) {
    const bool is_fixed = i < statics;
    (is_fixed ? level : world.awake)
        .push_back({.id = world.next_id,
                    .type = is_fixed ? BodyType::fixed : BodyType::dynamic,
                    .shape = ball(1)});
    world.next_id = BodyId{raw(world.next_id) + 1};
  }
  BitWriter bits;
  write_snapshot(bits, nullptr, state, 0, {});
  return {bits.bytes()};
}

void add_full_snapshots(Recorder& recorder) {
  recorder.begin_group("full-world/snapshot",
                       "A section may have 100000 bodies, and an edit may not add one more.",
                       {"wire.lists"});
  for (const uint32_t statics : {most_bodies, most_bodies + 1}) {
    recorder.begin_case("wire.read_snapshot", "", 0, snapshot_with(statics, 0));
  }
  recorder.begin_group("full-world/sections",
                       "The limit is on the bodies of all sections together.", {"world.legal"});
  recorder.begin_case("wire.read_snapshot", "", 0, snapshot_with(most_bodies, 1));
}

void add_full_worlds(Recorder& recorder) {
  add_last_spawns(recorder);
  add_full_snapshots(recorder);
}

}  // namespace

void add_full_world_cases(VectorFiles& files) {
  add_files(files, "extremes", {{"full-world", add_full_worlds}});
}

}  // namespace actionnet::kit
