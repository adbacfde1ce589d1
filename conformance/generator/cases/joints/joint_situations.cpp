#include "generator/cases/shapes/shape_situations.hpp"

namespace actionnet::kit {
namespace {

using enum JointKind;

BodyId put_link(Rng& rng, World& world, Vec2 position) {
  const Vec2 velocity = rng.within(px(rng.pick({0, 30, 300})));
  const Body body{.position = position,
                  .angle = rng.one_in(2) ? Angle{} : rng.angle(),
                  .velocity = velocity,
                  .spin = rad_per_s(rng.pick({0, 3, -20})),
                  .mass = rng.pick({1000, 1000, 250, 7000})};
  return put_upright(rng, world, body, px(rng.pick({4, 12, 30})));
}

// Two bodies, and a joint of that kind with any options, which `change` may replace.
World joined(Rng& rng, JointKind kind, auto change) {
  World world = later_world(rng);
  const BodyType type =
      rng.pick({BodyType::fixed, BodyType::dynamic, BodyType::dynamic, BodyType::kinematic});
  BodyId a = type == BodyType::dynamic
                 ? put_link(rng, world, {})
                 : put(world, {.type = type,
                               .shape = ball(3),
                               .spin = type == BodyType::fixed ? 0 : rad_per_s(2)});
  BodyId b = put_link(rng, world, rng.within(px(10)) + px(40, 0));
  if (rng.one_in(4)) std::swap(a, b);
  Joint joint = random_joint(rng, *find_body(world, a), *find_body(world, b), kind);
  joint.break_force = joint.break_torque = 0;
  change(joint);
  put(world, joint);
  return after(world, rng.pick({0, 1, 4}));
}

World any_joint(Rng& rng, int index) {
  return joined(rng, static_cast<JointKind>(index % 6), [](Joint& /*joint*/) {});
}

World sprung(Rng& rng, int index) {
  return joined(rng, static_cast<JointKind>(index % 5), [&](Joint& joint) {
    joint.spring_hz = rng.pick({700, 4000, 25'000, limits::spring_hz});
    joint.damping_ratio = rng.pick({0, 0, 700, 9000});
    if (joint.kind != weld) joint.rest += rng.between(0, 9000);
  });
}

JointKind kind_with_a_range(int index) {
  return std::array{revolute, prismatic, distance, wheel}[index % 4];
}

World motored(Rng& rng, int index) {
  return joined(rng, kind_with_a_range(index), [&](Joint& joint) {
    joint.motor_speed = rng.pick({0, 40'000, -300'000});
    const bool turns = joint.kind == revolute || joint.kind == wheel;
    (turns ? joint.motor_torque : joint.motor_force) = rng.pick({px(100), px(9000), px(2'000'000)});
  });
}

World limited(Rng& rng, int index) {
  return joined(rng, kind_with_a_range(index), [&](Joint& joint) {
    joint.limited = true;
    joint.lower = joint.rest + rng.pick({-300, 0, 2000, -9000});
    joint.upper = joint.lower + rng.pick({0, 600, 5000, 400'000});
  });
}

World driven(Rng& rng, int /*index*/) {
  return joined(rng, motor, [](Joint& /*joint*/) {});
}

World breaking(Rng& rng, int index) {
  return joined(rng, static_cast<JointKind>(index % 6), [&](Joint& joint) {
    joint.break_force = rng.pick({0, px(900), px(30'000)});
    joint.break_torque = rng.pick({0, px(2000), px(300'000)});
    joint.anchor_b = joint.anchor_b + rng.within(200);
  });
}

// Links that hang from a post, along +y.
World chain_of(Rng& rng, int count, int32_t last_mass) {
  World world = later_world(rng);
  BodyId last = put_static(world, {.shape = ball(2)});
  for (int i = 0; i < count; ++i) {
    const BodyId link = put(world, {.shape = crate(4, rng.pick({4, 16})),
                                    .position = px(0, 10 + 20 * i),
                                    .velocity = px(rng.pick({0, 50}), 0),
                                    .mass = i == count - 1 ? last_mass : 1000});
    Joint joint = joint_at(rng.pick({revolute, revolute, weld}), *find_body(world, last),
                           *find_body(world, link), px(0, 20 * i));
    joint.break_force = rng.one_in(9) ? px(2'000'000) : 0;
    put(world, joint);
    last = link;
  }
  return world;
}

World loaded_chain(Rng& rng, int index) {
  const int32_t mass = std::array{1000, 7999, 8000, 32'000, 128'000, 512'000}[index % 6];
  return after(chain_of(rng, 3, mass), index % 4);
}

World struck_chain(Rng& rng, int index) {
  World world = chain_of(rng, 2, 1000);
  put(world, {.shape = ball(5),
              .position = px(-20, index % 2 == 0 ? 10 : 31),
              .velocity = px(rng.between(200, 3000), 0),
              .restitution = rng.pick({500, 1000})});
  return on_the_brink(world);
}

World chain_in_a_wall(Rng& rng, int index) {
  World world = chain_of(rng, 2, 1000);
  put_level(world, {{Outline::box(px(10), px(6)),
                     {px(12) - rng.between(100, px(3)), px(index % 2 == 0 ? 10 : 30)}}});
  return world;
}

World chain_at_a_line(Rng& rng, int index) {
  World world = chain_of(rng, 3, index % 2 == 0 ? 1000 : 40'000);
  put_level(world, {{Outline::segment(px(9, 20), px(9, 38))}});
  for (Body& body : world.awake) body.velocity = px(rng.pick({0, 3000, 7500}), 0);
  return after(world, index % 2);
}

World overlapping(Rng& rng, int /*index*/) {
  World world = later_world(rng);
  Collider feeler{Outline::circle(px(9))};
  feeler.sensor = true;
  const BodyId a = put(world, {}, {slab(10, 10), feeler});
  const BodyId b = put_link(rng, world, px(4, 1));
  for (int left = rng.between(1, 2); left > 0; --left) {
    Joint joint = joint_at(revolute, *find_body(world, a), *find_body(world, b), {});
    joint.collide = rng.one_in(2);
    put(world, joint);
  }
  return world;
}

World sleeping_rope(Rng& rng, int index) {
  World world{{.solver = second_solver_revision, .tick_rate = 20, .gravity = px(0, 980)}};
  BodyId last = put_static(world, {.shape = ball(2)});
  for (int i = 1; i <= 2; ++i) {
    const BodyId bob = put(world, {.shape = ball(4), .position = px(0, 40 * i)});
    Joint joint = distance_joint(*find_body(world, last), *find_body(world, bob),
                                 px(0, 40 * i - 40), px(0, 40 * i));
    if (rng.one_in(5)) {
      std::tie(joint.motor_speed, joint.motor_force) = std::pair{rng.between(0, 1), px(90'000)};
    }
    put(world, joint);
    last = bob;
  }
  world = after(world, 8 + index);
  if (index >= 6) put(world, {.shape = ball(3), .position = px(-20, 80), .velocity = px(400, 0)});
  return world;
}

// The links are too slow for the solver to move them out of the way, so the paddles carry them.
World chain_on_paddles(Rng& rng, int index) {
  World world = later_world(rng);
  BodyId last =
      put(world, {.type = index % 3 == 0 ? BodyType::fixed : BodyType::dynamic, .shape = ball(4)});
  for (int i = 1; i < 7; ++i) {
    const Vec2 position = rng.within(px(2)) + px(20 * i, 0);
    const BodyId link = put(world, {.shape = ball(4), .position = position, .max_speed = px(100)});
    const JointKind kind = rng.pick({revolute, revolute, revolute, weld, weld, prismatic});
    const auto [a, b] = rng.one_in(3) ? std::pair{link, last} : std::pair{last, link};
    put(world, joint_at(kind, *find_body(world, a), *find_body(world, b), px(20 * i - 10, 0)));
    last = link;
  }
  for (int i = 0; i <= index % 2; ++i) {
    const int side = i == 0 ? 1 : -1;
    const int link = rng.between(1, 6);
    const int speed = side * rng.pick({600, 2000, 7000});
    put(world, {.type = BodyType::kinematic,
                .shape = crate(4, 20),
                .position = px(20 * link, -side * 17),
                .velocity = px(speed / 20.0, speed)});
  }
  return world;
}

World busy_joints(Rng& rng, int index) {
  return after(busy_world(rng, 3, Reach::joints), index % 3 * 2);
}

World extreme_joints(Rng& rng, int index) {
  return after(extreme_busy_world(rng, 3, Reach::joints), index % 3);
}

}  // namespace

std::vector<Situation> joint_situations() {
  return {
      {"rows",
       "A joint of each kind, with any options.",
       "joints.rows",
       {"joints.rows", "joints.kinds", "joints.sides", "joints.response", "joints.strength"},
       36,
       any_joint},
      {"pass",
       "A joint of each kind is solved.",
       "shapes.soft_pass",
       {"joints.pass", "joints.apply", "joints.eliminate", "joints.cache"},
       30,
       any_joint},
      {"spring",
       "Slow and fast springs, with and without damping.",
       "shapes.soft_pass",
       {"joints.spring"},
       20,
       sprung},
      {"motor", "Weak and strong motors.", "shapes.soft_pass", {"joints.motor"}, 16, motored},
      {"limit",
       "A joint is near, at or past a limit.",
       "shapes.solve",
       {"joints.limit"},
       24,
       limited},
      {"motor-joint",
       "A motor joint drives a velocity or a pose.",
       "shapes.soft_pass",
       {"joints.motor-joint"},
       12,
       driven},
      {"break",
       "A joint may bear too much.",
       "shapes.tick",
       {"joints.break", "joints.finish"},
       24,
       breaking},
      {"effort",
       "A chain holds a load of each mass.",
       "joints.rows",
       {"joints.effort", "joints.order", "joints.inertia"},
       12,
       loaded_chain},
      {"substeps",
       "A chain swings.",
       "shapes.solve",
       {"joints.substeps", "joints.active"},
       12,
       loaded_chain},
      {"bounce",
       "A ball bounces off a chain.",
       "shapes.bounce",
       {"joints.bounce", "joints.hold"},
       12,
       struck_chain},
      {"parting",
       "One link of a chain is in a wall.",
       "shapes.paths",
       {"joints.parting", "joints.hold"},
       8,
       chain_in_a_wall},
      {"guard",
       "A fast chain meets a line.",
       "shapes.guard",
       {"joints.guard"},
       16,
       chain_at_a_line},
      {"tow", "Fast paddles strike a chain.", "shapes.guard", {"joints.tow"}, 24, chain_on_paddles},
      {"filter", "Joined bodies overlap.", "shapes.pairs", {"joints.filter"}, 8, overlapping},
      {"sleep",
       "A rope falls asleep, and is woken at its end.",
       "shapes.tick",
       {"joints.wake", "joints.active"},
       12,
       sleeping_rope},
      {"busy", "Any joints among any bodies.", "shapes.tick", {"joints.finish"}, 16, busy_joints},
      {"extreme",
       "Nearly every number is at a limit.",
       "shapes.tick",
       {"joints.substeps"},
       24,
       extreme_joints},
  };
}

}  // namespace actionnet::kit
