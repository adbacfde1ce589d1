#pragma once

// From the outline that a user gives to convex polygons.

#include <span>
#include <vector>

#include "actionnet/base/error.hpp"
#include "actionnet/math/vector.hpp"

namespace actionnet {

using Polygon = std::vector<Vec2>;

/// [shapes.polygon] Without repeated points and points on a straight edge, and wound as a Convex
/// is. The errors are `self_intersecting` and `sliver`.
Result<Polygon> clean_polygon(std::span<const Vec2> points);

/// [shapes.rounding] The core of a clean polygon whose corners have that radius.
Result<Polygon> inset_polygon(const Polygon& polygon, int32_t rounding);

struct ConvexPart {
  Polygon vertices;
  uint8_t inner_faces = 0;  ///< A bit for each face that is not wholly on the outline.
};

/// [shapes.split] Convex polygons of at most eight vertices that together make a clean polygon.
std::vector<ConvexPart> split_polygon(const Polygon& polygon);

}  // namespace actionnet
