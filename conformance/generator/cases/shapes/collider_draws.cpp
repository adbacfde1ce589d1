#include "actionnet/internal/physics/shapes/compound.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "generator/cases/shapes/shape_draws.hpp"

namespace actionnet::kit {
namespace {

void ask_for_pieces(Recorder& recorder, const Collider& collider) {
  recorder.begin_case("shapes.pieces", std::vector{collider});
}

// On a coarse grid, where edges touch, overlap and run straight on.
void draw_tidy_polygon(Recorder& recorder, Rng& rng) {
  const int32_t unit = rng.pick({px(10), px(10), px(10), 400});
  std::vector<Vec2> points = random_polygon(rng, 3000, rng.between(3, 12), false);
  for (Vec2& point : points) {
    point = {narrow(div_nearest(point.x, 1000)) * unit, narrow(div_nearest(point.y, 1000)) * unit};
  }
  if (rng.one_in(6)) std::swap(points.front(), points.back());
  if (rng.one_in(6)) points.push_back(points.front());
  ask_for_pieces(recorder, {Outline::polygon(points)});
}

void draw_concave_polygon(Recorder& recorder, Rng& rng) {
  const int count = rng.between(4, 22);
  const int32_t radius = rng.pick({px(30), px(4000)});
  ask_for_pieces(recorder, {Outline::polygon(random_polygon(rng, radius, count, rng.one_in(4)))});
}

void draw_rounded_polygon(Recorder& recorder, Rng& rng) {
  const int count = rng.between(3, 10);
  const int32_t radius = rng.pick({px(30), px(4000)});
  const Outline outline = Outline::polygon(random_polygon(rng, radius, count, !rng.one_in(6)));
  ask_for_pieces(recorder, {.outline = outline, .rounding = rng.between(1, radius * 3 / 4)});
}

void draw_chain(Recorder& recorder, Rng& rng) {
  std::vector<Vec2> points{rng.within(px(90'000))};
  for (int left = rng.between(1, 3); left > 0; --left) {
    points.push_back(points.back() + rng.within(rng.pick({0, 2, px(50), px(3000)})));
  }
  ask_for_pieces(recorder, {rng.one_in(3) ? Outline::loop(points) : Outline::chain(points)});
}

void draw_any_collider(Recorder& recorder, Rng& rng) {
  ask_for_pieces(recorder, random_collider(rng, px(rng.pick({3, 30, 2000})), true));
}

void draw_illegal_collider(Recorder& recorder, Rng& rng) {
  Collider collider = random_collider(rng, px(20), true);
  const auto near_ends = [&](int32_t low, int32_t high) {
    return rng.pick({low - 1, low, high, high + 1});
  };
  switch (rng.between(0, 8)) {
    case 0:
      collider.density = near_ends(1, limits::density);
      break;
    case 1:
      collider.restitution = near_ends(0, limits::restitution);
      break;
    case 2:
      collider.friction = near_ends(0, limits::friction);
      break;
    case 3:
      collider.surface_speed = near_ends(-limits::speed, limits::speed);
      break;
    case 4:
      collider.rolling_resistance = near_ends(0, per_mille);
      break;
    case 5:
      collider.offset.y = near_ends(-limits::outline_position, limits::outline_position);
      break;
    case 6:
      collider.outline.half.x = near_ends(pixel, limits::static_half_size);
      break;
    case 7:
      collider.rounding = near_ends(0, std::min(collider.outline.half.x, collider.outline.half.y));
      break;
    default:
      collider.outline.points.resize(static_cast<size_t>(rng.between(0, 3)));
  }
  ask_for_pieces(recorder, collider);
}

void draw_mass(Recorder& recorder, Rng& rng) {
  const int32_t size = px(rng.pick({3, 20, 330}));
  std::vector<Collider> colliders;
  for (int left = rng.between(1, 3); left > 0; --left) {
    const bool may_be_line = rng.one_in(6);
    colliders.push_back(random_collider(rng, rng.one_in(5) ? px(3) : size, may_be_line));
  }
  const Body body{.type = rng.one_in(6) ? BodyType::kinematic : BodyType::dynamic,
                  .lock_rotation = rng.one_in(9)};
  recorder.begin_case("shapes.mass", body, colliders);
}

void draw_capsule(Recorder& recorder, Rng& rng) {
  const Vec2 half{rng.extreme(pixel, px(500)), rng.between(pixel, px(rng.pick({2, 40, 501})))};
  recorder.begin_case("shapes.mass", Body{.shape = Shape::capsule(half.x, half.y)},
                      std::vector<Collider>{});
}

ColliderFigure any_figure(Rng& rng, Vec2 position, int32_t size) {
  ColliderFigure figure{.position = position, .angle = rng.one_in(2) ? Angle{} : rng.angle()};
  const Vec2 half{rng.between(pixel, size), rng.between(pixel, size)};
  if (rng.one_in(3)) {
    figure.shape = rng.pick(
        {Shape::capsule(half.x, half.y), Shape::box(half.x, half.y), Shape::circle(half.x)});
  } else {
    figure.collider = random_convex(rng, size, true);
  }
  return figure;
}

// Whose faces are parallel, and whose vertices coincide, as often as not.
ColliderFigure tidy_convex(Rng& rng) {
  const int32_t unit = px(5);
  const Outline outline = rng.pick<Outline>(
      {Outline::box(unit, 2 * unit), Outline::box(unit, unit), Outline::circle(unit),
       Outline::capsule(2 * unit, unit), Outline::segment({-unit, 0}, {unit, 0}),
       Outline::polygon({{-unit, unit}, {unit, unit}, {0, -unit}})});
  const Vec2 spot{unit * rng.between(-2, 2), unit * rng.between(-2, 2)};
  return {.collider =
              Collider{.outline = outline,
                       .rounding = outline.kind == OutlineKind::box && rng.one_in(3) ? px(2) : 0},
          .position = spot + rng.within(rng.pick({0, 0, 9})),
          .angle = degrees(rng.pick({0, 0, 0, 30, 45, 60, 90}))};
}

void draw_manifold(Recorder& recorder, Rng& rng) {
  const Vec2 centre = rng.within(px(rng.pick({100, 990'000})));
  const int32_t size = px(rng.pick({3, 30, 300}));
  const std::array figures{any_figure(rng, centre, size),
                           any_figure(rng, centre + rng.within(size), size)};
  recorder.begin_case("shapes.manifold", figures[0], figures[1]);
}

void draw_tidy_manifold(Recorder& recorder, Rng& rng) {
  const std::array figures{tidy_convex(rng), tidy_convex(rng)};
  recorder.begin_case("shapes.manifold", figures[0], figures[1]);
}

void draw_sweep(Recorder& recorder, Rng& rng) {
  std::array figures{any_figure(rng, px(-50, 0), px(20)), any_figure(rng, px(50, 0), px(20))};
  for (ColliderFigure& figure : figures) {
    figure.path = {rng.within(px(20)) - figure.position,
                   rng.pick<int64_t>({0, full_turn / 7, -full_turn})};
  }
  recorder.begin_case("shapes.sweep", figures[0], figures[1], 8, 250, 4);
}

// Two or three bodies around the origin.
PlainWorld query_world(Rng& rng) {
  World world{{.solver = second_solver_revision}};
  for (int left = rng.between(2, 3); left > 0; --left) {
    const ColliderFigure tidy = tidy_convex(rng);
    const bool is_tidy = rng.one_in(2);
    const Body body{.type = rng.pick({BodyType::fixed, BodyType::dynamic}),
                    .shape = Shape::capsule(px(10), px(5)),
                    .position = tidy.position,
                    .angle = is_tidy ? tidy.angle : rng.angle()};
    const std::vector colliders{*tidy.collider,
                                is_tidy ? *tidy.collider : random_collider(rng, px(20), true)};
    if (rng.one_in(5) || !add_body(world, body, colliders)) put(world, body);
  }
  return plain(world);
}

QueryFilter any_filter(Rng& rng) { return {rng.pick({all_layers, all_layers, 2U}), rng.one_in(2)}; }

void draw_point_query(Recorder& recorder, Rng& rng) {
  const PlainWorld world = query_world(rng);
  const Vec2 point = tidy_convex(rng).position;
  recorder.begin_case("shapes.point_query", world, point, any_filter(rng));
}

void draw_ray_query(Recorder& recorder, Rng& rng) {
  const PlainWorld world = query_world(rng);
  const Vec2 to = tidy_convex(rng).position;
  const Vec2 from =
      rng.pick({to + px(-40, 0), to + px(30, 30), rng.within(px(15)), rng.within(px(990'000))});
  recorder.begin_case("shapes.ray_query", world, from, to, any_filter(rng));
}

ColliderFigure any_probe(Rng& rng) {
  ColliderFigure probe =
      rng.one_in(2) ? tidy_convex(rng) : any_figure(rng, rng.within(px(20)), px(12));
  if (probe.collider && rng.one_in(3)) probe.collider = random_collider(rng, px(14), true);
  return probe;
}

void draw_overlap_query(Recorder& recorder, Rng& rng) {
  const PlainWorld world = query_world(rng);
  const ColliderFigure probe = any_probe(rng);
  recorder.begin_case("shapes.overlap_query", world, probe, any_filter(rng));
}

void draw_cast_query(Recorder& recorder, Rng& rng) {
  const PlainWorld world = query_world(rng);
  ColliderFigure probe = any_probe(rng);
  const Vec2 to = probe.position;
  probe.position =
      to + rng.pick({px(-50, 0), px(0, -50), rng.within(px(9)), rng.within(px(16'500))});
  recorder.begin_case("shapes.cast_query", world, probe, to, any_filter(rng));
}

}  // namespace

std::vector<Draw> collider_draws() {
  return {
      {"pieces",
       "A collider of any kind, turned and moved.",
       {"shapes.pieces", "shapes.convex", "shapes.collider"},
       30,
       draw_any_collider},
      {"legal",
       "One field is at an end of its range, or past it.",
       {"shapes.legal"},
       60,
       draw_illegal_collider},
      {"chain", "Lines that are long, short or of no length.", {"shapes.chain"}, 20, draw_chain},
      {"polygon",
       "Outlines on a grid, which may touch themselves.",
       {"shapes.polygon", "shapes.split"},
       60,
       draw_tidy_polygon},
      {"split", "Outlines of up to 22 points.", {"shapes.split"}, 24, draw_concave_polygon},
      {"rounding", "The rounding may be too large.", {"shapes.rounding"}, 24, draw_rounded_polygon},
      {"mass", "Up to three colliders of any density.", {"shapes.mass"}, 50, draw_mass},
      {"capsule", "Capsules of any proportions.", {"shapes.capsule"}, 16, draw_capsule},
      {"manifold",
       "Any two convex shapes.",
       {"shapes.manifold", "shapes.axis", "shapes.clip", "shapes.height"},
       80,
       draw_manifold},
      {"ties",
       "Convex shapes on a grid.",
       {"shapes.manifold", "shapes.vertices", "shapes.clip", "shapes.axis"},
       100,
       draw_tidy_manifold},
      {"sweep", "A piece swings about its body's centre.", {"shapes.pieces"}, 20, draw_sweep},
      {"point",
       "A point among colliders.",
       {"shapes.point-query", "shapes.queries"},
       24,
       draw_point_query},
      {"ray", "A ray among colliders.", {"shapes.ray", "shapes.queries"}, 40, draw_ray_query},
      {"overlap",
       "Any shape among colliders.",
       {"shapes.query-shape", "shapes.queries"},
       24,
       draw_overlap_query},
      {"cast",
       "Any shape is cast at colliders.",
       {"shapes.cast", "shapes.query-shape"},
       40,
       draw_cast_query},
  };
}

void record_draws(Recorder& recorder, const std::vector<Draw>& draws) {
  for (const Draw& draw : draws) {
    Rng rng = recorder.begin_group(draw.name, draw.purpose, draw.clauses);
    for (int i = 0; i < draw.count; ++i) draw.add_case(recorder, rng);
  }
}

}  // namespace actionnet::kit
