#pragma once

// [wire.records] The rigid bodies' records as words.

#include "actionnet/internal/physics/geometry.hpp"
#include "actionnet/internal/world/delta/list_edits.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet::delta {

template <>
inline constexpr size_t most_records<Body> = limits::bodies;

template <>
struct Form<Body> : TiedForm<Body> {
  static constexpr size_t keys = 1;
  static constexpr size_t often = 7;

  static auto fields(Body& b) {
    return std::tie(b.id, b.velocity.x, b.velocity.y, b.spin, b.position.x, b.position.y, b.angle,
                    b.idle, b.type, b.shape.kind, b.shape.half.x, b.shape.half.y, b.mass,
                    b.restitution, b.friction, b.drag, b.angular_drag, b.gravity_scale, b.max_speed,
                    b.layer, b.mask, b.sensor, b.lock_rotation, b.acceleration.x, b.acceleration.y,
                    b.rim_acceleration, b.owner, b.blueprint, b.asleep);
  }
  static Body flatten(Body body) {
    body.shape.half = visit_shape(
        body.shape,
        [](shapes::Circle circle) {
          return Vec2{circle.radius, 0};
        },
        [](shapes::Box box) { return box.half; },
        [](shapes::Capsule capsule) { return capsule.half; },
        [](shapes::Compound compound) {
          return Vec2{compound.geometry, 0};
        });
    return body;
  }
  static bool restore(const Body& flat, const Features& features, Body& body) {
    body = flat;
    body.shape.geometry = static_cast<uint16_t>(flat.shape.half.x);  // [shapes.snapshot]
    body.shape = normalised(body.shape);
    return features.has(flat.shape.kind) && body.type <= BodyType::fixed;
  }
};

template <>
struct Form<CachedContact> : TiedForm<CachedContact> {
  struct Flat {
    Pair pair;
    std::array<CachedPoint, 2> points;
    uint32_t count = 0;
    int32_t friction = 0;
    int32_t rolling = 0;
  };
  static constexpr size_t keys = 2;
  static constexpr size_t often = 3;

  static auto fields(Flat& flat) {
    auto& [first, second] = flat.points;
    return std::tie(flat.pair.b, flat.pair.a, first.impulse, second.impulse, flat.friction,
                    flat.count, first.feature, second.feature, flat.pair.collider_a,
                    flat.pair.collider_b, flat.pair.piece_a, flat.pair.piece_b, flat.rolling);
  }
  static Flat flatten(const CachedContact& contact) {
    Flat flat{contact.pair, {}, 0, contact.friction, contact.rolling};
    for (const CachedPoint& point : contact.points) flat.points[flat.count++] = point;
    return flat;
  }
  static bool restore(const Flat& flat, const Features& /*features*/, CachedContact& contact) {
    contact = {flat.pair, {flat.points[0], flat.points[1]}, flat.friction, flat.rolling};
    contact.points.truncate(flat.count);
    return true;
  }
};

template <>
struct Form<Pair> : TiedForm<Pair> {
  static constexpr size_t keys = 2;
  static constexpr size_t often = 0;
  static auto fields(Pair& pair) {
    return std::tie(pair.b, pair.a, pair.collider_a, pair.collider_b, pair.piece_a, pair.piece_b);
  }
};

}  // namespace actionnet::delta
