#include "generator/random/random_shapes.hpp"

#include <algorithm>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"

namespace actionnet::kit {
namespace {

Outline random_outline(Rng& rng, int32_t size, bool may_be_line) {
  const Vec2 half{rng.between(pixel, size), rng.between(pixel, size)};
  const int32_t choice = rng.between(0, may_be_line ? 7 : 5);
  if (choice == 0) return Outline::circle(half.x);
  if (choice == 1) return Outline::box(half.x, half.y);
  if (choice == 2) return Outline::capsule(half.x, half.y);
  const int count = rng.between(3, rng.one_in(4) ? 14 : 7);
  std::vector<Vec2> points = random_polygon(rng, size, count, choice != 5);
  if (choice == 6) points.resize(static_cast<size_t>(rng.between(2, count)));
  return {choice < 6    ? OutlineKind::polygon
          : choice == 6 ? OutlineKind::chain
                        : OutlineKind::loop,
          {},
          points};
}

void add_surface(Rng& rng, Collider& collider) {
  if (rng.one_in(4)) collider.density = rng.between(1, 5000);
  if (rng.one_in(6)) collider.restitution = rng.between(0, 1000);
  if (rng.one_in(6)) collider.friction = rng.between(0, 1500);
  if (rng.one_in(12)) collider.layer = rng.between(0, 3);
  if (rng.one_in(12)) collider.mask = rng.between(0, 3);
  collider.sensor = rng.one_in(10);
  collider.one_way = rng.one_in(8);
  if (rng.one_in(8)) collider.surface_speed = rng.between(-px(200), px(200));
  if (rng.one_in(6)) collider.rolling_resistance = rng.between(1, 400);
}

const Body& any_body(Rng& rng, const std::vector<Body>& bodies) {
  return bodies[static_cast<size_t>(rng.between(0, static_cast<int32_t>(bodies.size()) - 1))];
}

JointKind any_kind(Rng& rng) { return static_cast<JointKind>(rng.between(0, 5)); }

Body loose_body(Rng& rng, int32_t spread) {
  const BodyType type =
      rng.one_in(6) ? rng.pick({BodyType::kinematic, BodyType::fixed}) : BodyType::dynamic;
  const Vec2 half{rng.between(px(2), px(16)), rng.between(px(2), px(16))};
  Body body{.type = type,
            .shape = rng.pick({Shape::circle(half.x), Shape::box(half.x, half.y),
                               Shape::capsule(half.x, half.y)}),
            .position = rng.within(spread) - Vec2{0, spread},
            .angle = rng.one_in(3) ? Angle{} : rng.angle(),
            .mass = rng.pick({1000, 1000, 300, 5000, 60'000}),
            .restitution = rng.pick({0, 0, 0, 600}),
            .friction = rng.pick({0, 500, 900})};
  if (is_static(body)) return body;
  body.velocity = rng.within(px(rng.pick({0, 40, 300, 1500})));
  body.spin = rng.between(-4, 4) * radian_per_second;
  return body;
}

void put_any(Rng& rng, World& world, const Body& body, int32_t size) {
  std::vector<Collider> colliders;
  for (int left = rng.pick({0, 0, 1, 1, 2, 3}); left > 0; --left) {
    colliders.push_back(random_collider(rng, size, !is_dynamic(body)));
  }
  if (colliders.empty() || !add_body(world, body, colliders)) put(world, body);
}

// Tiles, a chain, or a slab with a ramp, whose top is near y = 0.
void put_ground(Rng& rng, World& world, int32_t spread) {
  Body ground{.type = rng.one_in(4) ? BodyType::kinematic : BodyType::fixed,
              .friction = rng.pick({0, 600})};
  if (!is_static(ground)) ground.velocity = rng.within(px(rng.pick({0, 60})));
  const int32_t choice = rng.between(0, 2);
  if (choice == 0) {
    ground.shape = crate(24, 24);
    for (int i = 0; i < 8; ++i) {
      ground.position = px(24 * (i % 4) - 36, i < 4 ? 12 : 36);
      put(world, ground);
    }
  } else if (choice == 1) {
    std::vector<Vec2> points;
    for (int i = -3; i <= 3; ++i) {
      points.push_back({i * spread / 2, rng.one_in(2) ? 0 : rng.between(-px(14), px(14))});
    }
    put(world, ground, {{.outline = Outline::chain(points), .one_way = rng.one_in(4)}});
  } else {
    const Outline ramp = Outline::polygon({{}, px(40, 0), {px(40), -rng.between(px(4), px(60))}});
    put(world, ground, {{Outline::box(2 * spread, px(8)), px(0, 8)}, {ramp}});
  }
}

void put_joints(Rng& rng, World& world, int count) {
  const std::vector<Body> bodies = all_bodies(world);
  for (int i = 0; i < count; ++i) {
    const Body& a = any_body(rng, bodies);
    const Body& b = any_body(rng, bodies);
    static_cast<void>(add_joint(world, random_joint(rng, a, b, any_kind(rng))));
  }
}

void put_characters(Rng& rng, World& world) {
  for (const Body& body : all_movers(world)) {
    if (rng.one_in(2)) {
      static_cast<void>(set_character(world, body.id, random_character_settings(rng)));
    }
  }
}

int64_t extreme_strength(Rng& rng, int64_t most) {
  return rng.pick<int64_t>({0, 1, 5'000'000, most});
}

// Each of its options is at a limit, if its kind has that option.
Joint extreme_joint(Rng& rng, const Body& a, const Body& b) {
  Joint joint = random_joint(rng, a, b, any_kind(rng));
  const auto change = [&](auto Joint::*field, auto value) {
    Joint changed = joint;
    changed.*field = value;
    if (!check_joint_fields(changed, is_static(a), is_static(b)).violation()) joint = changed;
  };
  const auto either_end = [&](int32_t limit) { return rng.extreme(-limit, limit); };
  for (const auto anchor : {&Joint::anchor_a, &Joint::anchor_b}) {
    for (const int32_t limit : {limits::anchor, limits::outline_position}) {
      if (rng.one_in(2)) change(anchor, Vec2{either_end(limit), either_end(limit)});
    }
  }
  for (const int32_t limit : {limits::joint_turn, limits::joint_length}) {
    for (const auto field : {&Joint::lower, &Joint::upper, &Joint::rest}) {
      change(field, either_end(limit));
    }
  }
  change(&Joint::spring_hz, rng.extreme(0, limits::spring_hz));
  change(&Joint::damping_ratio, rng.extreme(0, limits::damping_ratio));
  for (const int32_t limit : {limits::speed, 8000 * radian_per_second}) {
    change(&Joint::motor_speed, either_end(limit));
  }
  change(&Joint::motor_velocity, Vec2{either_end(limits::speed), either_end(limits::speed)});
  change(&Joint::motor_force, extreme_strength(rng, limits::force));
  change(&Joint::motor_torque, extreme_strength(rng, limits::torque));
  if (rng.one_in(4)) change(&Joint::break_force, extreme_strength(rng, limits::force));
  if (rng.one_in(4)) change(&Joint::break_torque, extreme_strength(rng, limits::torque));
  return joint;
}

void make_extreme(Rng& rng, World& world, Body body) {
  body.spin = 0;
  if (rng.one_in(3)) {
    body.shape = Shape::capsule(body.shape.half.x, body.shape.half.y);
    static_cast<void>(replace_body(world, body));
    return;
  }
  static_cast<void>(replace_body(world, body));
  std::vector<Collider> colliders;
  for (int left = rng.between(1, 2); left > 0; --left) {
    Collider& collider =
        colliders.emplace_back(random_collider(rng, px(rng.pick({2, 20, 240})), !is_dynamic(body)));
    if (rng.one_in(3)) {
      collider.offset = rng.within(px(is_static(body) && rng.one_in(2) ? 100'000 : 250));
    }
    collider.density = rng.extreme(1, limits::density);
    collider.surface_speed = rng.extreme(-limits::speed, limits::speed);
    collider.rolling_resistance = rng.extreme(0, per_mille);
  }
  if (replace_colliders(world, body.id, colliders) || is_static(body) || body.lock_rotation) return;
  body = *find_body(world, body.id);
  const int32_t most = max_spin(mass_data_of(world, body).radius);
  body.spin = rng.pick({0, most, -most, most / 64});
  static_cast<void>(replace_motion(world, body));
}

Command random_joint_command(Rng& rng, const World& world, const Body& body) {
  const std::span<const Joint> joints = world.joints.all();
  const int32_t choice = rng.between(0, 5);
  if (choice == 0) {
    return Explode{{body.position + rng.within(px(30)), rng.between(1, px(120)),
                    rng.between(-px(100), px(900)), rng.pick({0, px(100)}),
                    rng.pick<uint32_t>({all_layers, all_layers, 2})}};
  }
  if (joints.empty() || choice == 1) {
    const Body other = any_body(rng, all_bodies(world));
    return AddJoint{random_joint(rng, body, other, any_kind(rng))};
  }
  const Joint& joint =
      joints[static_cast<size_t>(rng.between(0, static_cast<int32_t>(joints.size()) - 1))];
  if (choice == 2) return RemoveJoint{joint.id};
  if (choice == 3) return SetMotorSpeed{joint.id, rng.pick({0, joint.motor_speed, 90'000})};
  const Body& second = rng.one_in(4) ? body : *find_body(world, joint.b);
  Joint changed = random_joint(rng, *find_body(world, joint.a), second,
                               rng.one_in(3) ? JointKind::revolute : joint.kind);
  changed.id = joint.id;
  return SetJoint{changed};
}

}  // namespace

std::vector<Vec2> random_polygon(Rng& rng, int32_t radius, int count, bool is_convex) {
  std::vector<Vec2> points;
  const Angle first = rng.angle();
  for (int i = 0; i < count; ++i) {
    const Angle angle = turned(first, full_turn * (100 * i + rng.between(0, 40)) / (100 * count));
    points.push_back(along(rotation(angle), is_convex ? radius : rng.between(radius / 3, radius)));
  }
  if (rng.one_in(2)) std::reverse(points.begin(), points.end());
  return points;
}

Collider random_collider(Rng& rng, int32_t size, bool may_be_line) {
  for (;;) {
    Collider collider{random_outline(rng, size, may_be_line)};
    if (rng.one_in(2)) collider.offset = rng.within(size / 2);
    if (rng.one_in(2)) collider.angle = rng.angle();
    if (rng.one_in(3)) collider.rounding = rng.between(1, size / 3);
    add_surface(rng, collider);
    if (make_compound(std::array{collider})) return collider;
  }
}

Collider random_convex(Rng& rng, int32_t size, bool may_be_line) {
  for (;;) {
    const Collider any = random_collider(rng, size, may_be_line);
    Collider bare{any.outline, any.offset, any.angle, any.rounding};
    if ((*make_compound(std::array{bare}))->pieces.size() == 1) return bare;
  }
}

BodyId put(World& world, const Body& body, const std::vector<Collider>& colliders) {
  return *add_body(world, body, colliders);
}

JointId put(World& world, const Joint& joint) { return *add_joint(world, joint); }

BodyId put_character(World& world, const Body& body, const CharacterSettings& settings) {
  const BodyId id = put(world, body);
  if (const Refusal refusal = set_character(world, id, settings)) panic(refusal->message);
  return id;
}

Joint random_joint(Rng& rng, const Body& a, const Body& b, JointKind kind) {
  using enum JointKind;
  const Vec2 near_a = a.position + rng.within(px(rng.pick({0, 10})));
  const Vec2 near_b = b.position + rng.within(px(rng.pick({0, 10})));
  const bool has_axis = kind == prismatic || kind == wheel;
  Joint joint = kind == distance ? distance_joint(a, b, near_a, near_b)
                                 : joint_at(kind, a, b, near_b, rng.within(1000) + Vec2{1001, 0});
  if (!has_axis) joint.axis = x_axis;
  joint.collide = rng.one_in(4);
  if (rng.one_in(3)) joint.anchor_b = joint.anchor_b + rng.within(px(2));
  const bool has_range = kind != weld && kind != motor;
  if (has_range && rng.one_in(2)) {
    joint.limited = true;
    joint.lower =
        std::max(joint.rest + rng.between(-20'000, 2000), kind == distance ? 0 : INT32_MIN);
    joint.upper = joint.lower + rng.pick({0, 3000, 25'000, 100'000});
  }
  if (rng.one_in(3)) {
    joint.spring_hz = rng.pick({500, 2000, 7000, 30'000});
    joint.damping_ratio = rng.pick({0, 300, 1000, 4000});
  }
  if (kind == motor || (kind != weld && rng.one_in(3))) {
    joint.motor_speed = rng.pick({0, 60'000, -200'000});
    if (kind != revolute && kind != wheel) joint.motor_force = rng.pick({px(200), px(90'000)});
    if (kind != prismatic && kind != distance) {
      joint.motor_torque = rng.pick({px(3000), px(2'000'000)});
    }
    if (kind == motor) joint.motor_velocity = rng.within(px(rng.pick({0, 80})));
  }
  if (rng.one_in(8)) joint.break_force = rng.pick({px(900), px(40'000)});
  if (rng.one_in(8)) joint.break_torque = rng.pick({px(4000), px(400'000)});
  return joint;
}

CharacterSettings random_character_settings(Rng& rng) {
  const Direction any = rotation(rng.angle());
  return {rng.pick({-y_axis, -y_axis, -y_axis, -y_axis, -y_axis, Direction{}, any}),
          degrees(rng.pick({45, 45, 10, 70})), px(rng.pick({2, 2, 0, 12})),
          px(rng.pick({0, 4, 12})), px(rng.pick({5000, 5000, 0, 200}))};
}

World busy_world(Rng& rng, int count, Reach reach) {
  World world{{.solver = second_solver_revision,
               .tick_rate = rng.pick({60, 60, 60, 20, 77, 240}),
               .gravity = {0, px(rng.pick({0, 980, 980, 980}))}}};
  const int32_t spread = px(10 + 4 * count);
  put_ground(rng, world, spread);
  for (int i = 0; i < count; ++i) {
    const Body body = loose_body(rng, spread);
    put_any(rng, world, body, px(16));
  }
  if (reach == Reach::joints || (reach == Reach::character && rng.one_in(4))) {
    put_joints(rng, world, count);
  }
  if (reach == Reach::character) put_characters(rng, world);
  return world;
}

World extreme_busy_world(Rng& rng, int count, Reach reach) {
  World world = extreme_world(rng, count);
  world.settings.solver = second_solver_revision;
  for (const Body& body : all_bodies(world)) {
    if (!rng.one_in(4)) make_extreme(rng, world, body);
  }
  const std::vector<Body> bodies = all_bodies(world);
  for (int i = 0; reach != Reach::shapes && i < count; ++i) {
    const Body& a = any_body(rng, bodies);
    const Body& b = any_body(rng, bodies);
    if (reach == Reach::joints || rng.one_in(6)) {
      static_cast<void>(add_joint(world, extreme_joint(rng, a, b)));
    }
    if (reach != Reach::character) continue;
    const CharacterSettings settings{
        random_character_settings(rng).up, rng.pick({Angle{}, limits::max_slope}),
        rng.extreme(0, limits::step_height), rng.extreme(0, limits::step_height),
        extreme_strength(rng, limits::force)};
    static_cast<void>(set_character(world, a.id, settings));
  }
  return world;
}

Command random_command(Rng& rng, const World& world, Reach reach) {
  const std::vector<Body> bodies = all_bodies(world);
  const Body body = bodies.empty() ? Body{} : any_body(rng, bodies);
  if (reach == Reach::character && rng.one_in(2)) {
    if (rng.one_in(8)) return RemoveCharacter{body.id};
    if (rng.one_in(5)) return SetCharacter{body.id, random_character_settings(rng)};
    return SetVelocity{body.id, {px(rng.pick({-200, 0, 30, 200})), px(rng.pick({0, 0, -300}))}};
  }
  if (reach != Reach::shapes && !bodies.empty() && rng.one_in(reach == Reach::joints ? 2 : 8)) {
    return random_joint_command(rng, world, body);
  }
  switch (rng.between(0, 7)) {
    case 0:
      return SpawnCompound{loose_body(rng, px(40)), {random_collider(rng, px(16), false)}};
    case 1:
      return SetColliders{body.id, {random_collider(rng, px(16), true)}};
    case 2:
      return DropThrough{body.id};
    case 3:
      return Despawn{body.id};
    case 4:
      return Spawn{body};
    case 5:
      return Teleport{body.id, body.position + rng.within(px(10)), rng.angle()};
    case 6: {
      Body changed = loose_body(rng, px(40));
      changed.id = body.id;
      if (rng.one_in(2)) changed.shape = body.shape;
      return SetBody{changed};
    }
    default:
      return Impulse{body.id, {widen(rng.within(px(300))), rng.within(px(10))}};
  }
}

}  // namespace actionnet::kit
