#include "generator/random_worlds.hpp"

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

World crowded_world(Dice& dice, int count) {
  World world{{.tick_rate = dice.between(20, 240), .gravity = dice.within(px(500))}};
  for (int i = 0; i < count; ++i) {
    Body body{.shape = dice.shape(px(2), px(30)),
              .position = dice.within(px(100)),
              .angle = dice.angle(),
              .velocity = dice.within(px(dice.one_in(4) ? 5000 : 300)),
              .spin = dice.between(-rad_per_s(10), rad_per_s(10)),
              .mass = dice.between(100, 20'000),
              .restitution = dice.one_in(2) ? 0 : dice.between(0, 1000),
              .friction = dice.between(0, 1000),
              .drag = dice.one_in(3) ? dice.between(0, 5000) : 0,
              .sensor = dice.one_in(8)};
    if (dice.one_in(8)) body.type = BodyType::kinematic;
    if (dice.one_in(5)) {
      body.type = BodyType::fixed;
      body.velocity = {};
      body.spin = 0;
    }
    put(world, body);
  }
  return world;
}

Body extreme_body(Dice& dice, Vec2 near) {
  const auto near_to = [&](int32_t value) {
    return clamp_to(int64_t{value} + dice.between(-px(600), px(600)), limits::position);
  };
  Body body{.type = static_cast<BodyType>(std::max(dice.between(-3, 2), 0)),
            .position = {near_to(near.x), near_to(near.y)},
            .angle = dice.one_in(2) ? Angle{} : dice.angle(),
            .mass = dice.extreme(limits::least_mass, limits::mass),
            .restitution = dice.extreme(0, limits::restitution),
            .friction = dice.extreme(0, limits::friction),
            .drag = dice.one_in(2) ? 0 : dice.extreme(0, limits::drag),
            .angular_drag = dice.one_in(2) ? 0 : dice.extreme(0, limits::drag),
            .gravity_scale = dice.extreme(-limits::gravity_scale, limits::gravity_scale),
            .sensor = dice.one_in(10)};
  const bool round = dice.one_in(2);
  int32_t most = is_static(body) ? limits::static_half_size : limits::moving_half_size;
  if (is_static(body) && !round && body.angle == Angle{}) most = limits::position;
  const Vec2 half{dice.extreme(pixel, most), dice.extreme(pixel, most)};
  body.shape = round ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  if (is_static(body)) return body;

  const int32_t spin = max_spin(outer_radius(body.shape));
  body.velocity = limit_speed(dice.within(4 * limits::speed), limits::speed);
  body.spin = dice.extreme(-spin, spin);
  if (is_dynamic(body) && dice.one_in(2)) {
    body.acceleration = dice.within(limits::acceleration);
    body.rim_acceleration = dice.extreme(-limits::acceleration, limits::acceleration);
  }
  return body;
}

World extreme_world(Dice& dice, int count) {
  World world{{.tick_rate = dice.extreme(limits::least_tick_rate, limits::tick_rate),
               .gravity = {dice.extreme(-limits::gravity, limits::gravity),
                           dice.extreme(-limits::gravity, limits::gravity)},
               .wall_restitution = dice.extreme(0, limits::restitution),
               .wall_friction = dice.extreme(0, limits::friction),
               .bounce_threshold = 0}};
  if (dice.one_in(2)) {
    world.settings.size = {dice.extreme(px(2), limits::position),
                           dice.extreme(px(2), limits::position)};
  }
  const Vec2 corner{dice.between(-1, 1) * limits::position, dice.between(-1, 1) * limits::position};
  for (int i = 0; i < count; ++i) put(world, extreme_body(dice, corner));
  return world;
}

}  // namespace actionnet::kit
