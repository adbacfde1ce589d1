#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "actionnet/base/fields.hpp"
#include "actionnet/physics/limits.hpp"
#include "actionnet/physics/shape.hpp"

namespace actionnet {

/// [physics.ids] An id is never reused within a world. The walls have the first four ids.
enum class BodyId : uint32_t { none, left_wall, right_wall, top_wall, bottom_wall, first };

enum class BodyType : uint8_t {
  dynamic,    ///< Moved by forces and contacts.
  kinematic,  ///< Moves at its own velocity, and nothing stops it.
  fixed,      ///< Never moves. Called "static" outside C++.
};
constexpr std::array<std::string_view, 3> names_of(BodyType /*tag*/) {
  return {"dynamic", "kinematic", "static"};
}

/// A player's slot in a match, numbered from 1.
enum class Seat : uint8_t { none };
/// The number of a blueprint (a template for bodies) in the game's schema, from 1.
enum class BlueprintId : uint16_t { none };

inline constexpr uint32_t all_layers = UINT32_MAX;

/// [physics.body] Units are in limits.hpp.
struct Body {
  BodyId id{};
  BodyType type = BodyType::dynamic;
  Seat owner{};             ///< For the game's use; physics never reads it.
  BlueprintId blueprint{};  ///< For the game's use; physics never reads it.
  Shape shape;
  Vec2 position;
  Angle angle{};
  Vec2 velocity;
  int32_t spin = 0;  ///< Radians per second, Q16.
  int32_t mass = per_mille;
  int32_t restitution = 0;
  int32_t friction = 0;
  int32_t drag = 0;          ///< Per second: dv/dt = -drag * v.
  int32_t angular_drag = 0;  ///< Like `drag`, but for the spin.
  int32_t gravity_scale = per_mille;
  int32_t max_speed = limits::speed;
  uint32_t layer = 1;          ///< The collision layers that the body is on, one bit each.
  uint32_t mask = all_layers;  ///< The layers that the body collides with.
  bool sensor = false;         ///< Reports overlaps, but never collides.
  bool lock_rotation = false;
  bool asleep = false;           ///< [physics.sleep] Commands clear this and `idle`.
  uint8_t idle = 0;              ///< How many ticks the body has been still while awake.
  Vec2 acceleration;             ///< From forces. Applies to the next tick only.
  int32_t rim_acceleration = 0;  ///< From torques, at the outer radius. For the next tick only.

  friend bool operator==(const Body&, const Body&) = default;
  static constexpr auto fields() {
    return field_list(
        Field{"id", &Body::id}, Field{"type", &Body::type}, Field{"shape", &Body::shape},
        Field{"position", &Body::position}, Field{"angle", &Body::angle},
        Field{"velocity", &Body::velocity}, Field{"spin", &Body::spin}, Field{"mass", &Body::mass},
        Field{"restitution", &Body::restitution}, Field{"friction", &Body::friction},
        Field{"drag", &Body::drag}, Field{"angular_drag", &Body::angular_drag},
        Field{"gravity_scale", &Body::gravity_scale}, Field{"max_speed", &Body::max_speed},
        Field{"layer", &Body::layer}, Field{"mask", &Body::mask}, Field{"sensor", &Body::sensor},
        Field{"lock_rotation", &Body::lock_rotation}, Field{"acceleration", &Body::acceleration},
        Field{"rim_acceleration", &Body::rim_acceleration}, Field{"owner", &Body::owner},
        Field{"blueprint", &Body::blueprint}, Field{"asleep", &Body::asleep},
        Field{"idle", &Body::idle});
  }
};

/// [physics.body]
constexpr bool is_dynamic(const Body& body) { return body.type == BodyType::dynamic; }
/// [physics.body]
constexpr bool is_static(const Body& body) { return body.type == BodyType::fixed; }
/// [physics.inertia] Whether a torque turns it.
constexpr bool can_turn(const Body& body) { return is_dynamic(body) && !body.lock_rotation; }
/// [physics.ids]
constexpr bool is_wall(BodyId id) { return id < BodyId::first; }
constexpr BodyId key_of(const Body& body) { return body.id; }

/// [physics.speed-limit] `velocity`, shortened to `max_speed` if it is longer.
Vec2 limit_speed(Vec2 velocity, int32_t max_speed);

}  // namespace actionnet
