// The physics layer's cases that need no tick: bodies, loads, manifolds, sweeps and queries.

#include <set>

#include "actionnet/physics/collision_manager.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {
namespace {

// Each limit, and one unit past it.
std::vector<Body> bodies_at(int32_t past) {
  constexpr BodyType fixed = BodyType::fixed;
  const int32_t fastest_spin = max_spin(outer_radius(crate(30, 7)));
  std::vector<Body> bodies{
      {.shape = Shape::circle(pixel - past)},
      {.shape = Shape::box(pixel, pixel - past)},
      {.shape = Shape::circle(limits::moving_half_size + past)},
      {.type = BodyType::kinematic, .shape = Shape::box(limits::moving_half_size + past, pixel)},
      {.type = fixed, .shape = Shape::circle(limits::static_half_size + past)},
      {.type = fixed,
       .shape = Shape::box(pixel, limits::static_half_size + past),
       .angle = Angle{1}},
      {.type = fixed, .shape = Shape::box(limits::position, limits::position + past)},
      {.type = fixed, .velocity = {0, past}},
      {.type = fixed, .spin = -past},
      {.position = {limits::position + past, 0}},
      {.position = {0, -limits::position - past}},
      {.velocity = {-limits::speed - past, 0}},
      {.velocity = {px(4800), px(6400) + past}},
      {.velocity = {3000, -4000 - past}, .max_speed = 5000},
      {.shape = crate(30, 7), .spin = -fastest_spin - past},
      {.spin = past, .lock_rotation = true},
      {.mass = limits::least_mass - past},
      {.mass = limits::mass + past},
      {.gravity_scale = -limits::gravity_scale - past},
      {.gravity_scale = limits::gravity_scale + past},
      {.acceleration = {0, limits::acceleration + past}},
      {.rim_acceleration = -limits::acceleration - past},
      {.type = BodyType::kinematic, .acceleration = {past, 0}},
      {.lock_rotation = true, .rim_acceleration = past},
      {.type = fixed, .asleep = past == 1},
      {.velocity = {0, past}, .asleep = true},
      {.spin = past, .asleep = true},
      {.asleep = true, .acceleration = {past, 0}},
      {.asleep = true, .rim_acceleration = past},
      {.idle = static_cast<uint8_t>(limits::idle + past)},
      {.asleep = true, .idle = static_cast<uint8_t>(past)},
      {.type = fixed, .idle = static_cast<uint8_t>(past)}};
  for (const auto& [field, limit] : {std::pair{&Body::restitution, limits::restitution},
                                     {&Body::friction, limits::friction},
                                     {&Body::drag, limits::drag},
                                     {&Body::angular_drag, limits::drag},
                                     {&Body::max_speed, limits::speed}}) {
    bodies.emplace_back().*field = -past;
    bodies.emplace_back().*field = limit + past;
  }
  return bodies;
}

VectorFile body_cases() {
  Recorder recorder("physics");
  Rng rng = recorder.begin_group(
      "body/sizes", "Radii and rim speeds are rounded as specified, at any size.",
      {"physics.shape", "physics.inertia", "physics.rim", "physics.units", "physics.body"});
  for (int i = 0; i < 40; ++i) recorder.begin_case("physics.body", extreme_body(rng, {}));
  recorder.begin_group("body/limits",
                       "A body at each limit is legal, and one a unit past it is not.",
                       {"physics.limits", "physics.speed-limit"});
  for (const int32_t past : {0, 1}) {
    for (const Body& body : bodies_at(past)) recorder.begin_case("physics.body", body);
  }
  for (const Body& body :
       {Body{.velocity = {INT32_MIN, INT32_MIN}}, Body{.shape = Shape::circle(0)},
        Body{.shape = Shape::box(INT32_MIN, INT32_MIN)}, Body{.spin = INT32_MIN}}) {
    recorder.begin_case("physics.body", body);
  }
  for (const std::string kind : {"impulse", "force"}) {
    const std::string op = "physics." + kind;
    rng = recorder.begin_group(kind + "/loads",
                               "Loads off centre, on bodies of every mass, up to the largest, "
                               "where the result is clamped.",
                               {op, "physics.load", "physics.speed-limit"});
    for (int i = 0; i < 50; ++i) {
      const Body body = i < 30 ? crowded_world(rng, 8).awake.at(0) : extreme_body(rng, {});
      const int64_t size = i < 40 ? 1 : limits::force / px(500);
      const Vec2 linear = rng.within(px(500));
      recorder.begin_case(op, body,
                          Load{{linear.x * size, linear.y * size},
                               rng.within(i < 40 ? px(20) : limits::lever),
                               rng.between(-px(500), px(500)) * size * 1000});
    }
    recorder.begin_group(kind + "/limits",
                         "A load at each limit is taken, and one past it refused.",
                         {"physics.load", op});
    for (const int32_t past : {0, 1}) {
      recorder.begin_case(op, Body{.mass = 100},
                          Load{{limits::force + past, -limits::force},
                               {-limits::lever, -limits::lever},
                               limits::torque});
      recorder.begin_case(op, Body{.lock_rotation = true}, Load{{1, 1}, {0, limits::lever + past}});
      recorder.begin_case(op, Body{.mass = limits::mass}, Load{.angular = -limits::torque - past});
    }
  }
  return recorder.take();
}

// Offsets in x and y at each of `marks` and its negative.
void each_offset(std::initializer_list<int32_t> marks, auto use) {
  std::set<int32_t> values;
  for (const int32_t mark : marks) values.insert({mark, -mark});
  for (const int32_t x : values) {
    for (const int32_t y : values) use(Vec2{x, y});
  }
}

Figure figure_near(Rng& rng, Vec2 centre, ShapeKind kind, int32_t size) {
  const Vec2 half{rng.between(pixel, size), rng.between(pixel, size)};
  const Shape shape =
      kind == ShapeKind::circle ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  return {shape, centre + rng.within(size), rng.angle()};
}

void add_random_manifolds(Recorder& recorder, const std::string& name, ShapeKind a, ShapeKind b,
                          const std::vector<std::string>& clauses) {
  Rng rng = recorder.begin_group(
      "manifold/" + name, "Any sizes and angles, anywhere in the world, in either order.", clauses);
  for (int i = 0; i < 70; ++i) {
    const int32_t size = rng.pick({px(3), px(40), px(500)});
    const Vec2 centre = rng.within(i % 2 == 0 ? px(100) : px(999'000));
    const std::array figures{figure_near(rng, centre, a, size), figure_near(rng, centre, b, size)};
    recorder.begin_case("physics.manifold", figures[i / 2 % 2], figures[1 - i / 2 % 2]);
  }
}

// The sine of 30° is exactly a half, so an odd length gives a tie.
void add_tied_manifolds(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "manifold/boxes-ties",
      "A half is rounded in the box's own frame, and not along the normal of the face.",
      {"physics.box-axis", "physics.box-clip"});
  for (int i = 0; i < 24; ++i) {
    const int32_t apart = (i % 2 == 0 ? 1 : -1) * (2 * rng.between(px(8), px(14)) + 1);
    recorder.begin_case("physics.manifold", Figure{crate(20, 20), {}, degrees(30 + 30 * (i / 2))},
                        Figure{crate(20, 14), i % 4 < 2 ? Vec2{apart, 0} : Vec2{0, apart}});
  }
}

// Such overlaps are rare, so this keeps only those of its tries that are.
void add_corner_manifolds(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "manifold/boxes-corners",
      "Corners overlap by a few units and clipping leaves nothing, so there is one point.",
      {"physics.box-clip"});
  for (int tries = 0; tries < 20'000 && recorder.group().cases.size() < 12; ++tries) {
    const Angle angle = rng.angle();
    const Figure a{crate(10, 10)};
    const Figure b{crate(10, 10), px(5, 5) + rotate(px(5, 5), rotation(angle)) + rng.within(8),
                   angle};
    if (collide(place(a.shape, {}, {}), place(b.shape, b.position, angle)).points.size() == 1) {
      recorder.begin_case("physics.manifold", a, b);
    }
  }
}

VectorFile manifold_cases() {
  Recorder recorder("physics");
  const auto meet = [&](const Figure& a, const Figure& b) {
    recorder.begin_case("physics.manifold", a, b);
  };
  recorder.begin_group("manifold/circles-touching",
                       "Circles that coincide, touch, or overlap by one unit.",
                       {"physics.circle-circle", "physics.manifold"});
  each_offset({0, 1, 3000, 4000, 4999}, [&](Vec2 at) { meet({ball(2)}, {ball(3), at}); });
  add_random_manifolds(recorder, "circles", ShapeKind::circle, ShapeKind::circle,
                       {"physics.circle-circle"});

  recorder.begin_group("manifold/circle-on-box",
                       "A circle's centre on a corner, on a face, and inside at equal depths.",
                       {"physics.box-circle", "physics.manifold"});
  each_offset({0, 3000, 5000, 5001, 7000}, [&](Vec2 at) {
    meet({crate(10, 10)}, {ball(2), at});
    if (at.x >= 0) meet({ball(2), at}, {crate(10, 14), {}, degrees(90)});
  });
  recorder.begin_group("manifold/circle-near-centre",
                       "A unit to either side of a box's middle chooses that side's face.",
                       {"physics.box-circle"});
  for (const Shape& shape : {crate(10, 14), crate(14, 10)}) {
    each_offset({0, 1}, [&](Vec2 at) { meet({shape}, {ball(2), at}); });
  }
  add_random_manifolds(recorder, "box-and-circle", ShapeKind::box, ShapeKind::circle,
                       {"physics.box-circle", "physics.manifold"});

  recorder.begin_group(
      "manifold/boxes-aligned",
      "Upright boxes that coincide, lie flush or meet at a corner, so that faces tie.",
      {"physics.box-axis", "physics.box-clip"});
  each_offset({0, 5000, 9999, 10'000, 10'001}, [&](Vec2 at) {
    meet({crate(10, 10)}, {crate(10, 10), at});
  });
  recorder.begin_group(
      "manifold/boxes-tilted",
      "Tilts so slight that either box could be the reference, and diagonals where two edges tie.",
      {"physics.box-axis", "physics.box-clip"});
  for (int32_t tilt = -30; tilt <= 30; ++tilt) {
    meet({crate(50, 50), {}, turned(Angle{}, tilt * int64_t{27'000})},
         {crate(50, 50), px(25, -49.95)});
  }
  each_offset({0, 6000, 12'071}, [&](Vec2 at) {
    meet({crate(10, 10)}, {crate(10, 10), at, degrees(45)});
  });
  add_random_manifolds(recorder, "boxes", ShapeKind::box, ShapeKind::box,
                       {"physics.box-clip", "physics.box-axis"});

  add_corner_manifolds(recorder);
  add_tied_manifolds(recorder);

  Rng rng = recorder.begin_group(
      "manifold/huge-box",
      "A box as large as the world is cropped first, or a tilted body on it is pixels off.",
      {"physics.crop"});
  for (int i = 0; i < 50; ++i) {
    const Vec2 half{rng.pick({px(5000), px(5000.001), px(900'000)}),
                    rng.pick({px(20), px(5001), px(900'000)})};
    const Vec2 spot{rng.extreme(-half.x, half.x), rng.extreme(-half.y, half.y)};
    meet({Shape::box(half.x, half.y)},
         figure_near(rng, spot, i % 3 == 0 ? ShapeKind::circle : ShapeKind::box, px(60)));
  }
  return recorder.take();
}

VectorFile sweep_cases() {
  Recorder recorder("physics");
  recorder.begin_group(
      "sweep/grazing",
      "Passes that clear by a unit, touch, or dip to the limit and a unit past it.",
      {"physics.sweep", "physics.path"});
  for (const Shape& obstacle : {ball(5), crate(10, 10)}) {
    for (const Shape& shape : {ball(5), crate(10, 10)}) {
      for (const int32_t clearance : {1, 0, -4, -5, -6, -300}) {
        recorder.begin_case("physics.sweep", Figure{obstacle},
                            Figure{shape, {px(-60), px(10) + clearance}, {}, {px(133, 0)}}, 8, 4,
                            4);
      }
    }
  }
  Rng rng = recorder.begin_group("sweep/moving",
                                 "Both shapes move, and boxes turn by up to two revolutions, "
                                 "under the rules of contacts and of the guard.",
                                 {"physics.sweep", "physics.path"});
  for (int i = 0; i < 120; ++i) {
    std::array<Figure, 2> figures;
    for (size_t side = 0; side < 2; ++side) {
      const Vec2 start = rng.within(px(90));
      figures[side] = {rng.shape(pixel, px(30)),
                       start,
                       rng.angle(),
                       {rng.within(px(30)) - start - start,
                        rng.between(-1000, 1000) * int64_t{i % 3} * (1 << 22)}};
    }
    recorder.begin_case("physics.sweep", figures[0], figures[1], i % 2 == 0 ? 8 : 1000,
                        i % 2 == 0 ? 250 : 500, i % 2 == 0 ? 4 : 2000);
  }
  return recorder.take();
}

World query_world() {
  World world{{.solver = first_solver_revision, .size = px(100, 100)}};
  put_static(world, {.shape = crate(20, 10), .position = px(30, 50)});
  put(world, {.shape = ball(5), .position = px(45, 50), .layer = 0x8000'0002});
  put(world, {.shape = ball(5), .position = px(45, 50), .sensor = true});
  return world;
}

void add_close_rays(Recorder& recorder) {
  const auto cast = [&](const Shape& shape, Vec2 from, Vec2 to) {
    World world{baseline_settings};
    put(world, {.shape = shape});
    recorder.begin_case("physics.ray_query", plain(world), from, to, QueryFilter{});
  };
  recorder.begin_group(
      "query/ray-close",
      "Rays that start a unit from an outline, go through a corner or only touch it.",
      {"physics.ray-box", "physics.ray-circle"});
  for (const int32_t x : {-2, -1, 0, 1}) {
    cast(ball(5), {x, -5000}, {x + px(10), -5000});
    cast(ball(5), {x - 5001, 0}, px(10, 0));
    cast(crate(10, 10), {x - 5001, 0}, px(10, 0));
    cast(crate(10, 10), {x - px(10), -px(10)}, {x, 0});
    cast(crate(10, 10), {x - px(10), 0}, {x, -px(10)});
  }
  Rng rng = recorder.begin_group(
      "query/ray-corner", "Whether a ray clips a corner turns on the rounding of where it leaves.",
      {"physics.ray-box"});
  for (int i = 0; i < 40; ++i) {
    const Vec2 way{rng.between(px(3), px(9)), -rng.between(px(3), px(9))};
    const Vec2 corner = px(-5, -5) + Vec2{-(i % 2), 0};
    cast(crate(10, 10), corner - way, corner + way);
  }
}

void add_query_limits(Recorder& recorder, const PlainWorld& fixture) {
  recorder.begin_group("query/shape-limits",
                       "The shape of a query at each limit is taken, and a unit past it refused.",
                       {"physics.query-filter"});
  for (const int32_t past : {0, 1}) {
    const int32_t most = limits::static_half_size + past;
    for (const Figure& figure : {Figure{Shape::box(1 - past, 1)},
                                 {Shape::box(1, 1 - past)},
                                 {Shape::box(most, 1)},
                                 {Shape::box(1, most)},
                                 {ball(1), {0, limits::position + past}}}) {
      recorder.begin_case("physics.overlap_query", fixture, figure, QueryFilter{});
    }
  }
}

void add_ray_limits(Recorder& recorder, const PlainWorld& fixture) {
  recorder.begin_group("query/ray-limits", "A ray may start at the limit, and not past it.",
                       {"physics.query-filter"});
  for (const int32_t past : {0, 1}) {
    recorder.begin_case("physics.ray_query", fixture, Vec2{limits::position + past, 0}, Vec2{},
                        QueryFilter{});
  }
}

VectorFile query_cases() {
  Recorder recorder("physics");
  const PlainWorld fixture = plain(query_world());
  const auto filter_for = [](int32_t n) {
    return QueryFilter{n % 3 == 0 ? 0x8000'0000 : all_layers, n % 2 == 0};
  };
  int32_t count = 0;
  recorder.begin_group(
      "query/point-edges",
      "A point on an outline is inside; walls, layers and sensors count as the filter says.",
      {"physics.point-query", "physics.query-filter", "physics.walls", "physics.ids"});
  for (const int32_t x : {-1, 0, 1, 19'999, 20'000, 40'000, 40'001, 48'000, 50'000, 50'001}) {
    for (const int32_t y : {0, 45'000, 50'000, 54'000, 54'001}) {
      recorder.begin_case("physics.point_query", fixture, Vec2{x, y}, filter_for(++count));
    }
  }
  recorder.begin_group("query/overlap-edges", "Touching is not overlapping.",
                       {"physics.overlap-query", "physics.query-filter"});
  for (const Shape& shape : {ball(2), crate(4, 4), Shape::circle(1)}) {
    for (const int32_t x : {1999, 2000, 18'000, 18'001, 40'000, 51'999, 52'000}) {
      recorder.begin_case("physics.overlap_query", fixture, Figure{shape, {x, px(50)}},
                          filter_for(++count));
    }
  }
  recorder.begin_group("query/ray-edges",
                       "Rays that graze, end on an outline, start inside, tie between bodies, meet "
                       "a corner or have no length.",
                       {"physics.ray-query", "physics.ray-box", "physics.ray-circle"});
  for (const Vec2 from : {px(10, 50), px(10, 45), px(10, 44.999), px(10, 35), px(30, 50),
                          px(20, 50), px(70, 55), px(45, 10)}) {
    for (const Vec2 to :
         {px(20, 50), px(19.999, 50), px(90, 45), px(30, 55), px(45, 150), px(-10, 55)}) {
      recorder.begin_case("physics.ray_query", fixture, from, to, filter_for(++count));
    }
  }
  for (const auto& [from, to] : {std::pair{px(10, 44.999), px(90, 44.999)},
                                 {px(40.2, 45), px(60, 45.3)},
                                 {px(50.2, 50), px(60, 50)},
                                 {px(10, 50), px(20, 50)},
                                 {px(45, 10), px(45, 45)}}) {
    recorder.begin_case("physics.ray_query", fixture, from, to, QueryFilter{});
  }
  recorder.begin_group("query/ray-tie",
                       "Of two that are as near the lower id is hit, whichever of them is static.",
                       {"physics.ray-query"});
  for (const BodyType first : {BodyType::dynamic, BodyType::fixed}) {
    World twins{baseline_settings};
    put(twins, {.type = first, .shape = ball(5)});
    put(twins,
        {.type = first == BodyType::fixed ? BodyType::dynamic : BodyType::fixed, .shape = ball(5)});
    recorder.begin_case("physics.ray_query", plain(twins), px(-20, 0), px(20, 0), QueryFilter{});
  }
  recorder.begin_group(
      "query/overlap-rounding",
      "Rounding at the corner of a large box finds an overlap just outside its bounds.",
      {"physics.overlap-query"});
  World large{baseline_settings};
  put_static(large, {.shape = Shape::box(1'634'934, 4'989'241), .angle = Angle{1'370'657'452}});
  recorder.begin_case("physics.overlap_query", plain(large), Figure{ball(1), {5'214'967, 616'525}},
                      QueryFilter{});

  recorder.begin_group("query/limits", "A query past the limits is refused.",
                       {"physics.query-filter"});
  recorder.begin_case("physics.point_query", fixture, Vec2{limits::position + 1, 0}, QueryFilter{});
  recorder.begin_case("physics.ray_query", fixture, Vec2{}, Vec2{0, -limits::position - 1},
                      QueryFilter{});
  recorder.begin_case("physics.ray_query", fixture, Vec2{INT32_MAX, 0}, Vec2{INT32_MAX, 0},
                      QueryFilter{});
  recorder.begin_case("physics.overlap_query", fixture, Figure{ball(5000.001)}, QueryFilter{});
  add_query_limits(recorder, fixture);
  add_ray_limits(recorder, fixture);
  add_close_rays(recorder);

  for (const auto& [kind, clause] :
       {std::pair{ShapeKind::circle, "physics.ray-circle"}, {ShapeKind::box, "physics.ray-box"}}) {
    Rng rng = recorder.begin_group(
        kind == ShapeKind::box ? "query/ray-box" : "query/ray-circle",
        "Rays from nearby and from across the world, which a 20-bit heading would miss.",
        {clause, "physics.ray-query"});
    for (int i = 0; i < 50; ++i) {
      const Figure target = figure_near(rng, {}, kind, rng.pick({px(3), px(200)}));
      World world{baseline_settings};
      put(world, {.shape = target.shape, .position = target.position, .angle = target.angle});
      const Vec2 from = rng.within(i % 2 == 0 ? px(600) : px(990'000));
      recorder.begin_case(
          "physics.ray_query", plain(world), from,
          target.position + target.position - from + rng.within(2 * target.shape.half.x),
          QueryFilter{});
    }
  }
  Rng rng =
      recorder.begin_group("query/crowds", "Each query among rotated bodies of every type.",
                           {"physics.ray-query", "physics.point-query", "physics.overlap-query"});
  for (int i = 0; i < 25; ++i) {
    const PlainWorld world = plain(crowded_world(rng, 5));
    const Vec2 spot = world.bodies[0].position + rng.within(px(15));
    recorder.begin_case("physics.point_query", world, spot, filter_for(2));
    recorder.begin_case("physics.overlap_query", world,
                        Figure{rng.shape(pixel, px(60)), spot, rng.angle()}, filter_for(1));
    recorder.begin_case("physics.ray_query", world, rng.within(px(150)), spot, filter_for(2));
  }
  return recorder.take();
}

}  // namespace

void add_shape_cases(VectorFiles& files) {
  files["physics/body.json"] = body_cases();
  files["physics/manifold.json"] = manifold_cases();
  files["physics/sweep.json"] = sweep_cases();
  files["physics/query.json"] = query_cases();
}

}  // namespace actionnet::kit
