#pragma once

// The operations of solver revision 2.

#include <string>
#include <string_view>
#include <vector>

#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/collision_manager.hpp"

namespace actionnet::kit {

/// A plain shape or one collider somewhere, and for a sweep where it is going.
struct ColliderFigure {
  std::optional<Shape> shape;
  std::optional<Collider> collider;
  Vec2 position;
  Angle angle{};
  Path path;

  friend bool operator==(const ColliderFigure&, const ColliderFigure&) = default;
  static constexpr auto fields() {
    return field_list(Field{"position", &ColliderFigure::position},
                      Field{"angle", &ColliderFigure::angle});
  }
  static constexpr auto later_fields() {
    return field_list(Field{"shape", &ColliderFigure::shape},
                      Field{"collider", &ColliderFigure::collider},
                      Field{"path", &ColliderFigure::path});
  }
};

/// Some operations of `physics`, `world`, `rollback` and `wire` take only revision 1, and have a
/// twin in `shapes`. This is the one for that revision.
std::string operation_for(uint8_t revision, std::string_view released);
/// The operation that `op` is the twin of, or else `op`.
std::string_view released_operation(std::string_view op);

}  // namespace actionnet::kit
