#include "actionnet/world/encoding.hpp"
#include "fuzzer/families/families.hpp"
#include "fuzzer/random/draws.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/random/checksummed_files.hpp"
#include "generator/random/random_frames.hpp"

namespace actionnet::kit {
namespace {

Command world_command(Rng& rng, const State& state) {
  while (true) {
    Command command = random_command(rng, state);
    if (!is_one_of<SpawnBlueprint, SetVariable, GameCommand>(command)) return command;
  }
}

void run_some_ticks(Draft& draft) {
  const State state = draft.recorder.state_of("w");
  std::vector<Frame> frames(draft.rng.pick({1, 2, 5, 40}));
  for (Frame& frame : frames) {
    while (draft.rng.one_in(10)) frame.commands.push_back(world_command(draft.rng, state));
  }
  draft.recorder.step("world.step", "w", frames);
}

void live_on(Draft& draft) {
  Rng& rng = draft.rng;
  Recorder& recorder = draft.recorder;
  recorder.step("world.save", "w", 0);
  for (int turn = 0; turn < 10; ++turn) {
    const State state = recorder.state_of("w");
    switch (rng.between(1, 9)) {
      case 1:
        recorder.step("world.save", "w", 0);
        break;
      case 2:
        recorder.step("world.restore", "w", 0);
        break;
      case 3:
        recorder.step("world.encode", "w");
        recorder.step("world.load", "w", Hex{encode_state(state)});
        recorder.step("world.save", "w", 0);
        break;
      case 4:
      case 5:
        recorder.step("world.apply", "w", world_command(rng, state));
        break;
      default:
        run_some_ticks(draft);
    }
  }
}

void draw_new_world(Draft& draft) {
  Rng& rng = draft.rng;
  const World world = rng.one_in(3)   ? tidy_world(rng, 6)
                      : rng.one_in(2) ? crowded_world(rng, 14)
                                      : settled_scene(rng).world;
  std::vector<Body> bodies = all_bodies(world);
  for (Body& body : bodies) body.id = BodyId::none;
  draft.recorder.begin_case("world.create", "w", world.settings, Seed{any_bits(rng)}, bodies);
  live_on(draft);
}

void draw_old_world(Draft& draft) {
  draft.recorder.begin_case("world.load", "w", Hex{encode_state(settled_scene(draft.rng))});
  live_on(draft);
}

void draw_damaged_states(Draft& draft) {
  Rng& rng = draft.rng;
  const Bytes good = encode_state(settled_scene(rng));
  for (int i = 0; i < 12; ++i) {
    const Bytes bad = i < 4 ? mangled(rng, good) : changed_state(rng, good, mangling(rng));
    if (draft.recorder.begin_case("world.load", "w", Hex{bad}).error.empty()) {
      draft.recorder.step("world.step", "w", std::vector<Frame>(2));
    }
  }
}

}  // namespace

State settled_scene(Rng& rng) {
  State state = *make_state({.solver = first_solver_revision,
                             .tick_rate = rng.pick({60, 60, 60, 20, 144}),
                             .gravity = px(0, 600),
                             .size = px(400, 300),
                             .wall_friction = 600});
  for (int left = rng.between(1, 8); left > 0; --left) {
    put(state.world, {.type = rng.one_in(6) ? BodyType::fixed : BodyType::dynamic,
                      .shape = rng.shape(px(6), px(18)),
                      .position = px(200, 255) + rng.within(px(40)),
                      .mass = rng.between(500, 4000),
                      .restitution = rng.pick({0, 0, 0, 600}),
                      .friction = rng.pick({200, 900}),
                      .angular_drag = 5000,
                      .sensor = rng.one_in(8)});
  }
  state.world = after(state.world, rng.pick({0, 10, 45, 150}));
  state.world.next_id = BodyId{raw(state.world.next_id) + rng.pick({0U, 3U, 1U << 31})};
  state.tick = any_tick(rng);
  state.random = seeded_random(any_bits(rng));
  return state;
}

Families world_families() {
  return {{"world", "new", "world.tick", draw_new_world},
          {"world", "loaded", "world.tick", draw_old_world},
          {"world", "damaged", "world.decoding", draw_damaged_states}};
}

}  // namespace actionnet::kit
