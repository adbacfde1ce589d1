#include "generator/random/random_worlds.hpp"
#include "actionnet/internal/physics/body_math.hpp"

#include <stdexcept>

namespace actionnet::kit {

BodyId put(World& world, const Body& body) {
  const Result<BodyId> id = add_body(world, body);
  if (!id) throw std::logic_error("a built-in body is illegal: " + id.error().message);
  return *id;
}

BodyId put_static(World& world, Body body) {
  body.type = BodyType::fixed;
  return put(world, body);
}

World crowded_world(Rng& rng, int count) {
  World world{{.solver = first_solver_revision,
               .tick_rate = rng.between(20, 240),
               .gravity = rng.within(px(500))}};
  for (int i = 0; i < count; ++i) {
    Body body{.shape = rng.shape(px(2), px(30)),
              .position = rng.within(px(100)),
              .angle = rng.angle(),
              .velocity = rng.within(px(rng.one_in(4) ? 5000 : 300)),
              .spin = rng.between(-rad_per_s(10), rad_per_s(10)),
              .mass = rng.between(100, 20'000),
              .restitution = rng.one_in(2) ? 0 : rng.between(0, 1000),
              .friction = rng.between(0, 1000),
              .drag = rng.one_in(3) ? rng.between(0, 5000) : 0,
              .sensor = rng.one_in(8)};
    if (rng.one_in(8)) body.type = BodyType::kinematic;
    if (rng.one_in(5)) {
      body.type = BodyType::fixed;
      body.velocity = {};
      body.spin = 0;
    }
    put(world, body);
  }
  return world;
}

Body extreme_body(Rng& rng, Vec2 near) {
  const auto near_to = [&](int32_t value) {
    return clamp_to(int64_t{value} + rng.between(-px(600), px(600)), limits::position);
  };
  Body body{.type = static_cast<BodyType>(std::max(rng.between(-3, 2), 0)),
            .position = {near_to(near.x), near_to(near.y)},
            .angle = rng.one_in(2) ? Angle{} : rng.angle(),
            .mass = rng.extreme(limits::least_mass, limits::mass),
            .restitution = rng.extreme(0, limits::restitution),
            .friction = rng.extreme(0, limits::friction),
            .drag = rng.one_in(2) ? 0 : rng.extreme(0, limits::drag),
            .angular_drag = rng.one_in(2) ? 0 : rng.extreme(0, limits::drag),
            .gravity_scale = rng.extreme(-limits::gravity_scale, limits::gravity_scale),
            .sensor = rng.one_in(10)};
  const bool round = rng.one_in(2);
  int32_t most = is_static(body) ? limits::static_half_size : limits::moving_half_size;
  if (is_static(body) && !round && body.angle == Angle{}) most = limits::position;
  const Vec2 half{rng.extreme(pixel, most), rng.extreme(pixel, most)};
  body.shape = round ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  if (is_static(body)) return body;

  const int32_t spin = max_spin(outer_radius(body.shape));
  body.velocity = limit_speed(rng.within(4 * limits::speed), limits::speed);
  body.spin = rng.extreme(-spin, spin);
  if (is_dynamic(body) && rng.one_in(2)) {
    body.acceleration = rng.within(limits::acceleration);
    body.rim_acceleration = rng.extreme(-limits::acceleration, limits::acceleration);
  }
  return body;
}

World extreme_world(Rng& rng, int count) {
  World world{{.solver = first_solver_revision,
               .tick_rate = rng.extreme(limits::least_tick_rate, limits::tick_rate),
               .gravity = {rng.extreme(-limits::gravity, limits::gravity),
                           rng.extreme(-limits::gravity, limits::gravity)},
               .wall_restitution = rng.extreme(0, limits::restitution),
               .wall_friction = rng.extreme(0, limits::friction),
               .bounce_threshold = 0}};
  if (rng.one_in(2)) {
    world.settings.size = {rng.extreme(px(2), limits::position),
                           rng.extreme(px(2), limits::position)};
  }
  const Vec2 corner{rng.between(-1, 1) * limits::position, rng.between(-1, 1) * limits::position};
  for (int i = 0; i < count; ++i) put(world, extreme_body(rng, corner));
  return world;
}

}  // namespace actionnet::kit
