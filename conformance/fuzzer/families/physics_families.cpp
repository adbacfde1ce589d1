#include "actionnet/physics/collision_manager.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/cases/physics/situations.hpp"

namespace actionnet::kit {
namespace {

Vec2 tidy_spot(Rng& rng) {
  const Vec2 spot{px(5) * rng.between(-3, 3), px(5) * rng.between(-3, 3)};
  return rng.one_in(4) ? spot + rng.within(1) : spot;
}

Figure tidy_figure(Rng& rng) {
  const Vec2 half{px(5) * rng.between(1, 2), px(5) * rng.between(1, 2)};
  return {rng.one_in(2) ? Shape::circle(half.x) : Shape::box(half.x, half.y), tidy_spot(rng),
          degrees(rng.pick({0, 0, 0, 0, 30, 45, 90, 180}))};
}

Figure loose_figure(Rng& rng, Vec2 centre, int32_t size) {
  return {rng.shape(pixel, size), centre + rng.within(size), rng.angle()};
}

void ask_for_tick(Draft& draft, const World& world) {
  const bool is_whole = !draft.rng.one_in(5);
  const StageOperation& stage =
      is_whole ? stage_operations.back() : any_of(draft.rng, stage_operations);
  draft.recorder.begin_case(stage.op, plain(world));
}

void draw_loads(Draft& draft) {
  Rng& rng = draft.rng;
  for (int i = 0; i < 30; ++i) {
    Body body = extreme_body(rng, {});
    Body resized = body;
    if (rng.one_in(3)) resized.shape = Shape::circle(edgy32(rng, 0, px(501)));
    draft.recorder.begin_case("physics.body", resized);
    const int64_t most = rng.pick<int64_t>({px(500), px(500'000), limits::force});
    Load load{
        {edgy(rng, -most, most), edgy(rng, -most, most)},
        {edgy32(rng, -limits::lever, limits::lever), edgy32(rng, -limits::lever, limits::lever)},
        edgy(rng, -limits::torque - 1, limits::torque + 1)};
    // What is left of a huge moment that is nearly cancelled shows its last bits.
    if (rng.one_in(3)) {
      load.angular = (load.offset.y * load.linear.x - load.offset.x * load.linear.y) / pixel;
    }
    if (rng.one_in(2)) {
      body = {.id = BodyId::first, .shape = ball(1), .mass = edgy32(rng, 100, 9000)};
    }
    draft.recorder.begin_case(rng.pick({"physics.impulse", "physics.force"}), body, load);
  }
}

void draw_manifolds(Draft& draft) {
  Rng& rng = draft.rng;
  for (int i = 0; i < 30; ++i) {
    const Vec2 centre = rng.within(rng.pick({px(100), px(999'000)}));
    const int32_t size = rng.pick({px(3), px(40), px(500)});
    for (const auto& [a, b] :
         {std::array{tidy_figure(rng), tidy_figure(rng)},
          {loose_figure(rng, centre, size), loose_figure(rng, centre, size)}}) {
      draft.recorder.begin_case("physics.manifold", a, b);
    }
  }
}

void draw_sweeps(Draft& draft) {
  Rng& rng = draft.rng;
  for (int i = 0; i < 12; ++i) {
    std::array figures{loose_figure(rng, px(-60, 0), px(30)), loose_figure(rng, px(60, 0), px(30))};
    for (Figure& figure : figures) {
      figure.path = {rng.within(px(30)) - figure.position - figure.position,
                     edgy(rng, -(int64_t{1} << 33), int64_t{1} << 33)};
    }
    const auto [aim, stride, limit] =
        rng.pick<std::array<int, 3>>({{8, 250, 4}, {1000, 500, 2000}});
    draft.recorder.begin_case("physics.sweep", figures[0], figures[1], aim, stride, limit);
  }
}

void draw_queries(Draft& draft) {
  Rng& rng = draft.rng;
  for (int i = 0; i < 12; ++i) {
    const bool is_tidy = i % 2 == 0;
    const PlainWorld world = plain(is_tidy ? tidy_world(rng, 6) : crowded_world(rng, 6));
    const Figure probe = is_tidy ? tidy_figure(rng) : loose_figure(rng, {}, px(60));
    const Vec2 from = is_tidy ? tidy_spot(rng) + rng.pick({px(-30, 0), px(0, 30), px(30, 30)})
                              : rng.within(rng.pick({px(150), px(990'000)}));
    const QueryFilter filter{rng.pick({all_layers, all_layers, 2U}), rng.one_in(2)};
    draft.recorder.begin_case("physics.point_query", world, probe.position, filter);
    draft.recorder.begin_case("physics.overlap_query", world, probe, filter);
    draft.recorder.begin_case("physics.ray_query", world, from, probe.position, filter);
  }
}

void draw_tidy_ticks(Draft& draft) {
  for (int i = 0; i < 8; ++i) {
    const World world = tidy_world(draft.rng, 5);
    ask_for_tick(draft, after(world, draft.rng.pick({0, 0, 1, 3})));
  }
}

void draw_crowds(Draft& draft) {
  const int count = draft.rng.between(2, 30);
  const World world = crowded_world(draft.rng, count);
  ask_for_tick(draft, after(world, draft.rng.between(0, 4)));
  ask_for_tick(draft, settled_scene(draft.rng).world);
}

Family family_of(const Situation& situation) {
  const std::string_view stage = situation.op.empty() ? "physics.tick" : situation.op;
  return {"physics", std::string(stage.substr(stage.find('.') + 1)) + "-" + situation.name,
          situation.clauses.front(), [situation](Draft& draft) {
            const int index = draft.rng.between(0, situation.count - 1);
            const World world = situation.make(draft.rng, index);
            ask_for_tick(draft, world);
            ask_for_tick(draft, after(world, draft.rng.between(1, 3)));
          }};
}

}  // namespace

World tidy_world(Rng& rng, int most) {
  World world{{.solver = first_solver_revision, .gravity = {0, rng.pick({0, px(600)})}}};
  Figure figure = tidy_figure(rng);
  for (int left = rng.between(2, most); left > 0; --left) {
    // Twins tie in everything but their ids.
    if (!rng.one_in(5)) figure = tidy_figure(rng);
    Body body{.type = rng.pick(
                  {BodyType::dynamic, BodyType::dynamic, BodyType::fixed, BodyType::kinematic}),
              .shape = figure.shape,
              .position = figure.position,
              .angle = figure.angle,
              .restitution = rng.pick({0, 500, 1000}),
              .friction = rng.pick({0, 500}),
              .layer = rng.pick({1U, 1U, 2U, 1U << 31}),
              .mask = rng.pick({all_layers, all_layers, all_layers, 1U}),
              .sensor = rng.one_in(4)};
    if (!is_static(body) && rng.one_in(2)) {
      body.velocity = {px(300) * rng.between(-1, 1), px(300) * rng.between(-1, 1)};
    }
    put(world, body);
  }
  return world;
}

Families physics_families() {
  Families families{{"physics", "loads", "physics.load", draw_loads},
                    {"physics", "manifolds", "physics.manifold", draw_manifolds},
                    {"physics", "sweeps", "physics.sweep", draw_sweeps},
                    {"physics", "queries", "physics.query-filter", draw_queries},
                    {"physics", "grids", "physics.tick", draw_tidy_ticks},
                    {"physics", "crowds", "physics.tick", draw_crowds}};
  for (const auto situations : {contact_situations, solver_situations, sleep_situations}) {
    for (const Situation& situation : situations()) families.push_back(family_of(situation));
  }
  return families;
}

}  // namespace actionnet::kit
