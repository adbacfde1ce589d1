#include "behaviour/scenes.hpp"

#include <array>
#include <cmath>

#include "actionnet/math/random.hpp"
#include "engine.hpp"

namespace actionnet::bench {
namespace {

int32_t length_of(double metres) {
  return static_cast<int32_t>(std::llround(metres * pixels_per_metre * pixel));
}
// Here y is a height, so that the scenes read as they look.
Vec2 point(double x, double height) { return {length_of(x), -length_of(height)}; }
Shape box(double width, double height) {
  return Shape::box(length_of(width / 2), length_of(height / 2));
}
Shape capsule(double width, double height) {
  return Shape::capsule(length_of(width / 2), length_of(height / 2));
}
// From kg m²/s².
int64_t torque_of(double torque) { return std::llround(torque * pixels_per_metre) * length_of(1); }

// The speed below which bodies sleep is Box2D's default.
World empty_world() { return {{.gravity = {0, length_of(10)}, .sleep_speed = length_of(0.05)}}; }

BodyId add(World& world, const Body& body) { return *add_body(world, body); }

BodyId add_ground(World& world, int32_t friction) {
  return add(world, {.type = BodyType::fixed,
                     .shape = box(180, 2),
                     .position = point(0, -1),
                     .friction = friction,
                     .layer = all_layers});
}

Joint join(const World& world, JointKind kind, BodyId a, BodyId b, Vec2 anchor,
           Vec2 axis = {1, 0}) {
  return joint_at(kind, *find_body(world, a), *find_body(world, b), anchor, axis);
}
void add(World& world, const Joint& joint) { static_cast<void>(*add_joint(world, joint)); }
void hinge(World& world, BodyId a, BodyId b, Vec2 anchor) {
  add(world, join(world, JointKind::revolute, a, b, anchor));
}

BodyId add_post(World& world, Vec2 position) {
  return add(world, {.type = BodyType::fixed, .position = position, .mask = 0});
}

// In metres above the feet of a figure that is 2.4 m tall, seen from the side.
struct Bone {
  int parent;
  double bottom;
  double top;
  double width;
  double joint_height;
  int lower_degrees;
  int upper_degrees;
};
constexpr std::array<Bone, 11> bones{{{-1, 1.15, 1.50, 0.30, 0, 0, 0},
                                      {0, 1.40, 2.00, 0.30, 1.45, -10, 45},
                                      {1, 2.00, 2.40, 0.26, 2.00, -20, 50},
                                      {0, 0.60, 1.30, 0.18, 1.22, -70, 10},
                                      {3, 0.00, 0.70, 0.14, 0.65, 0, 90},
                                      {0, 0.60, 1.30, 0.18, 1.22, -70, 10},
                                      {5, 0.00, 0.70, 0.14, 0.65, 0, 90},
                                      {1, 1.45, 1.95, 0.12, 1.89, -140, 20},
                                      {7, 1.00, 1.55, 0.10, 1.50, -90, 0},
                                      {1, 1.45, 1.95, 0.12, 1.89, -140, 20},
                                      {9, 1.00, 1.55, 0.10, 1.50, -90, 0}}};

// Its own bones do not collide with one another.
void add_ragdoll(World& world, double x, double feet, uint32_t layer) {
  std::array<BodyId, bones.size()> ids{};
  for (size_t i = 0; i < bones.size(); ++i) {
    const Bone& bone = bones[i];
    const double height = bone.top - bone.bottom;
    ids[i] = add(world, {.shape = capsule(bone.width, height),
                         .position = point(x, feet + bone.bottom + height / 2),
                         .mass = static_cast<int32_t>(20'000 * bone.width * height),
                         .friction = 300,
                         .layer = layer,
                         .mask = ~layer});
    if (bone.parent < 0) continue;
    Joint joint = join(world, JointKind::revolute, ids[static_cast<size_t>(bone.parent)], ids[i],
                       point(x, feet + bone.joint_height));
    joint.limited = true;
    joint.lower = joint_degrees(bone.lower_degrees);
    joint.upper = joint_degrees(bone.upper_degrees);
    joint.motor_torque = torque_of(0.5);  // The joint's friction.
    add(world, joint);
  }
}

}  // namespace

World bridge() {
  World world = empty_world();
  const BodyId post = add_post(world, point(0, 20));
  BodyId last = post;
  for (int i = 0; i < 160; ++i) {
    const BodyId plank = add(
        world,
        {.shape = box(1, 0.25), .position = point(i + 0.5, 20), .drag = 100, .angular_drag = 100});
    hinge(world, last, plank, point(i, 20));
    last = plank;
  }
  hinge(world, last, post, point(160, 20));
  return world;
}

World ball_and_chain(int ratio) {
  World world = empty_world();
  BodyId last = add_post(world, point(0, 0));
  for (int i = 0; i < 40; ++i) {
    const BodyId link =
        add(world, {.shape = capsule(1.25, 0.25), .position = point(i + 0.5, 0), .mask = 0});
    hinge(world, last, link, point(i, 0));
    last = link;
  }
  const double radius = 8 * std::sqrt(ratio / 672.0);  // Of the density of the links.
  const BodyId ball = add(world, {.shape = Shape::circle(length_of(radius)),
                                  .position = point(40 + radius, 0),
                                  .mass = ratio * per_mille});
  hinge(world, last, ball, point(40, 0));
  return world;
}

World heavy_top(int ratio) {
  World world = empty_world();
  add_ground(world, 500);
  for (int row = 0; row < 10; ++row) {
    for (int i = 0; i < 10 - row; ++i) {
      const bool is_top = row == 9;
      add(world, {.shape = box(1, 1),
                  .position = point(i + row / 2.0, row + (is_top ? 2.5 : 0.5)),
                  .mass = (is_top ? ratio : 1) * per_mille,
                  .friction = 500});
    }
  }
  return world;
}

World arch() {
  World world = empty_world();
  // Two parabolas. Joint 0 is on the ground at the left, and joint 17 at the right.
  const auto on_curve = [](int joint, double half_span, double height) {
    const double u = (joint - 8.5) / 8.5;
    const double x = u * (1.6 - 0.6 * std::abs(u));
    return point(half_span * x, height * (1 - x * x));
  };
  const auto stone = [&](int i) {
    const std::vector<Vec2> corners{on_curve(i, 4, 6.5), on_curve(i + 1, 4, 6.5),
                                    on_curve(i + 1, 6, 8), on_curve(i, 6, 8)};
    const int64_t area = std::abs(cross(corners[2] - corners[0], corners[3] - corners[1])) / 2;
    const auto mass = static_cast<int32_t>(area * per_mille / length_of(1) / length_of(1));
    static_cast<void>(*add_body(world, {.mass = mass, .friction = 600},
                                std::array{Collider{Outline::polygon(corners)}}));
  };
  stone(8);
  for (int i = 0; i < 17; ++i) {
    if (i != 8) stone(i);
  }
  for (int i = 0; i < 4; ++i) {
    add(world, {.shape = box(4, 1),
                .position = {0, on_curve(8, 6, 8).y - length_of(i + 0.5)},
                .mass = 4 * per_mille,
                .friction = 600});
  }
  add_ground(world, 600);
  return world;
}

World column(int crates) {
  World world{{.gravity = {0, 980 * pixel}}};
  add_ground(world, 600);
  for (int i = 0; i < crates; ++i) {
    add(world, {.shape = Shape::box(8 * pixel, 8 * pixel),
                .position = {i % 2 * pixel / 2, -(8 + 16 * i) * pixel},
                .friction = 600});
  }
  return world;
}

World dominoes() {
  World world = empty_world();
  add_ground(world, 600);
  for (int i = 0; i < 15; ++i) {
    add(world, {.shape = box(0.25, 1),
                .position = point(i, 0.5),
                .velocity = point(i == 0 ? 0.8 : 0, 0),
                .spin = i == 0 ? 9 * radian_per_second / 2 : 0,
                .friction = 600});
  }
  return world;
}

World ragdolls(uint64_t seed) {
  World world = empty_world();
  add_ground(world, 600);
  for (int i = -1; i <= 1; ++i) {
    add(world, {.type = BodyType::kinematic,
                .shape = box(5, 0.5),
                .position = point(6 * i, 9),
                .spin = 5 * radian_per_second,
                .friction = 100,
                .layer = all_layers});
  }
  Random random = seeded_random(seed);
  for (int i = 0; i < 32; ++i) {
    const int row = i / 8;
    const double aside = random_between(random, -400, 400) / 1000.0;
    add_ragdoll(world, 2 * (i % 8) - 7 + aside, 13 + 3 * row, 1U << i);
  }
  return world;
}

World car() {
  World world = empty_world();
  const std::vector<Vec2> outline{point(-1.5, -0.4), point(1.5, -0.4), point(1.5, 0),
                                  point(0.2, 0.8),   point(-1.1, 0.8), point(-1.5, 0.2)};
  const BodyId chassis = *add_body(world, {.position = point(0, 1), .mass = 3'000, .friction = 200},
                                   std::array{Collider{Outline::polygon(outline)}});
  for (const double x : {-1.0, 1.0}) {
    const BodyId wheel =
        add(world,
            {.shape = Shape::circle(length_of(0.4)), .position = point(x, 0.4), .friction = 1'500});
    Joint joint = join(world, JointKind::wheel, chassis, wheel, point(x, 0.4), {0, 1});
    joint.spring_hz = 5'000;
    joint.damping_ratio = 700;
    joint.limited = true;
    joint.lower = -length_of(0.25);
    joint.upper = length_of(0.25);
    joint.motor_speed = 25 * radian_per_second;
    joint.motor_torque = torque_of(5);
    add(world, joint);
  }
  std::vector<Vec2> hills;
  for (int x = -10; x <= 300; x += 2) {
    hills.push_back(
        point(x, x < 10 ? 0 : std::sin((x - 10) / 6.0) + 0.3 * std::sin((x - 10) / 2.3)));
  }
  static_cast<void>(*add_body(world, {.type = BodyType::fixed, .friction = 600},
                              std::array{Collider{Outline::chain(hills)}}));
  return world;
}

}  // namespace actionnet::bench
