// The physics layer's cases in which two numbers are exactly equal, or a rare step matters.

#include <algorithm>

#include "actionnet/internal/physics/sleep.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

// A world of a situation, so many ticks on. Its seed is the first at which a reference with that
// one mistake gave another answer.
struct Find {
  const char* name;
  const char* purpose;
  const char* clause;
  const char* situation;
  int seed;
  int ticks;
};

constexpr std::array<Find, 9> finds{{
    {"carried", "The guard looks again at a body that has been carried.", "physics.carry",
     "whirling", 47, 0},
    {"just-untangled", "A pair at exactly a quarter past its limit is not tangled.",
     "physics.guard", "whirling", 941, 1},
    {"pushed-by-a-shock", "A contact that only a shock pushes on has been pushed.", "physics.shock",
     "extreme", 337, 2},
    {"just-no-shock", "A jolt of exactly the threshold is no shock.", "physics.shock", "pinched",
     1094, 1},
    {"just-in-time", "A gap of exactly the margin at the first strike is still a contact.",
     "physics.first-strike", "extreme", 503, 0},
    {"just-flush", "A face at exactly the tolerance is borrowed.", "physics.seams", "tiles", 1231,
     0},
    {"face-of-a-sensor", "No face is borrowed from a sensor.", "physics.seams", "extreme", 4085, 0},
    {"face-of-a-mover", "No face is borrowed from a mover, or from the contact's own tile.",
     "physics.seams", "extreme", 4044, 2},
    {"turned-circle", "A circle reaches as far whichever way it faces.", "physics.tick", "crowded",
     6318, 2},
}};

void add_finds(Recorder& recorder) {
  const std::vector<Situation> situations = all_situations();
  for (const Find& find : finds) {
    const auto situation =
        std::find_if(situations.rbegin(), situations.rend(),
                     [&](const auto& one) { return one.name == find.situation; });
    Rng rng(find.seed);
    const World world = situation->make(rng, find.seed % situation->count);
    recorder.begin_group(std::string("ties/") + find.name, find.purpose, {find.clause});
    recorder.begin_case("physics.tick", plain(after(world, find.ticks)));
  }
}

void add_touches(Recorder& recorder) {
  recorder.begin_group("ties/bounds",
                       "Bounds that only touch overlap, on each side; a unit apart they do not.",
                       {"physics.pairs", "physics.bounds"});
  for (const int32_t apart : {px(11), px(11) + 1}) {
    for (const Vec2 way : {Vec2{apart, 0}, {-apart, 0}, {0, apart}, {0, -apart}}) {
      World world{baseline_settings};
      put(world, {.shape = ball(5)});
      put(world, {.shape = ball(5), .position = way});
      recorder.begin_case("physics.pairs", plain(world));
    }
  }

  Rng rng = recorder.begin_group(
      "ties/rays", "A ray that starts less than a unit outside a circle, inward or along it.",
      {"physics.ray-circle"});
  World world{baseline_settings};
  put(world, {.shape = ball(5)});
  for (int i = 0; i < 12; ++i) {
    const Vec2 from = rotate(px(5, 0), rotation(rng.angle()));
    for (const Vec2 to : {Vec2{}, from + Vec2{-from.y, from.x}}) {
      recorder.begin_case("physics.ray_query", plain(world), from, to, QueryFilter{});
    }
  }
}

void add_thresholds(Recorder& recorder) {
  recorder.begin_group("ties/about-to-bounce",
                       "A point that will close at exactly the threshold is given room to bounce.",
                       {"physics.room"});
  for (const int32_t more : {-1, 0, 1}) {
    World world{{.solver = first_solver_revision, .tick_rate = 50, .gravity = px(0, 500)}};
    put_static(world, {.shape = crate(100, 10), .position = px(0, 10.7)});
    put(world, {.shape = ball(5),
                .velocity = {0, world.settings.bounce_threshold - px(10) + more},
                .restitution = 1000});
    recorder.begin_case("physics.tick", plain(world));
  }

  recorder.begin_group("ties/just-no-strike", "To close by exactly the margin is no strike.",
                       {"physics.first-strike"});
  for (const int32_t speed : {px(60), px(60) + 60}) {
    World world{baseline_settings};
    put_static(world, {.shape = crate(100, 10), .position = px(0, 10)});
    put(world, {.shape = ball(5), .velocity = {0, speed}});
    put(world, {.shape = ball(5), .position = px(-20, -2), .velocity = px(1200, 0)});
    recorder.begin_case("physics.contacts", plain(world));
  }
}

void add_mingled_overlaps(Recorder& recorder) {
  recorder.begin_group("ties/mingled-overlaps",
                       "A sleeper's overlap keeps its place before an awake body's.",
                       {"physics.sensors"});
  World world{baseline_settings};
  put_static(world, {.shape = ball(50), .sensor = true});
  const BodyId sleeper = put(world, {.shape = ball(5), .position = px(-30, 0)});
  put(world, {.shape = ball(5), .position = px(30, 0)});
  world = after(world, 1);
  put_to_sleep(world, std::array{sleeper});
  recorder.begin_case("physics.tick", plain(world));
}

void add_ties(Recorder& recorder) {
  for (const auto add : {add_finds, add_touches, add_thresholds, add_mingled_overlaps}) {
    add(recorder);
  }
}

}  // namespace

void add_tie_cases(VectorFiles& files) { add_files(files, "physics", {{"ties", add_ties}}); }

}  // namespace actionnet::kit
