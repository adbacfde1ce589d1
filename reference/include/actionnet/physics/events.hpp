#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "actionnet/physics/world.hpp"

namespace actionnet {

enum class EventKind : uint8_t {
  contact_begin,
  contact_end,
  sensor_begin,
  sensor_end,
  joint_break
};
constexpr std::array<std::string_view, 5> names_of(EventKind /*tag*/) {
  return {"contact_begin", "contact_end", "sensor_begin", "sensor_end", "joint_break"};
}

/// [physics.contact-events], [physics.sensors] An end event may name a body that no longer exists.
struct Event {
  EventKind kind{};
  Pair pair;
  // The next three fields are zero except in a `contact_begin` event.
  Vec2 point;
  Direction normal;   ///< From a to b.
  int32_t speed = 0;  ///< How fast the bodies were approaching each other.
  JointId joint{};    ///< [joints.break] The joint that broke, which no longer exists.

  friend bool operator==(const Event&, const Event&) = default;
  static constexpr auto fields() {
    return field_list(Field{"kind", &Event::kind}, Field{"pair", &Event::pair},
                      Field{"point", &Event::point}, Field{"normal", &Event::normal},
                      Field{"speed", &Event::speed});
  }
  static constexpr auto later_fields() { return field_list(Field{"joint", &Event::joint}); }
};

}  // namespace actionnet
