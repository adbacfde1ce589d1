#pragma once

// [shapes.mass] The centre of mass and the inertia of a set of colliders.

#include <span>
#include <vector>

#include "actionnet/internal/physics/shapes/convex.hpp"

namespace actionnet {

/// A triangle, a rectangle or a sector of a circle.
struct MassElement {
  int64_t weight = 0;  ///< Its area, and later that times a density.
  Vec2 centre;
  int64_t gyration = 0;  ///< Its moment of inertia about its centre ÷ its mass.
};

/// The triangles of a convex core.
void add_core_elements(std::span<const Vec2> vertices, std::vector<MassElement>& elements);
/// The rectangles and sectors that the rounding adds around a core.
void add_rim_elements(std::span<const Vec2> vertices, int32_t rounding,
                      std::vector<MassElement>& elements);

/// The whole as one element, whose weight has no meaning. The weights must not all be 0.
MassElement combined(std::span<const MassElement> elements);

/// mass × radius² ÷ the moment of inertia, within its limits.
Q20 turn_factor_for(int32_t radius, int64_t gyration);

}  // namespace actionnet
