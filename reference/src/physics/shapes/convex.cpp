// [shapes.convex]

#include "actionnet/internal/physics/shapes/convex.hpp"

#include <algorithm>

namespace actionnet {

Convex make_convex(std::span<const Vec2> vertices, int32_t rounding) {
  Convex convex{.rounding = rounding};
  for (const Vec2 vertex : vertices) convex.vertices.push_back(vertex);
  if (vertices.size() == 1) return convex;
  for (size_t i = 0; i < vertices.size(); ++i) {
    convex.normals.push_back(normal_of(vertices[i], convex.end_of(i)));
  }
  return convex;
}

Convex rounded_box(Vec2 half, int32_t rounding) {
  const Vec2 core{half.x - rounding, half.y - rounding};
  if (core == Vec2{}) return {{core}, {}, rounding};
  if (core.x == 0) return {{-core, core}, {x_axis, -x_axis}, rounding};
  if (core.y == 0) return {{-core, core}, {-y_axis, y_axis}, rounding};
  return {{Vec2{core.x, -core.y}, core, Vec2{-core.x, core.y}, -core},
          {x_axis, y_axis, -x_axis, -y_axis},
          rounding};
}

Convex transformed(const Convex& convex, Vec2 offset, Direction facing) {
  Convex moved = convex;
  for (Vec2& vertex : moved.vertices) vertex = offset + rotate(vertex, facing);
  for (Direction& normal : moved.normals) normal = rotate(normal, facing);
  return moved;
}

Convex convex_of(const Placed& placed) {
  const Vec2 half = placed.shape.half;
  const Convex local = visit_shape(
      placed.shape, [&](shapes::Circle circle) { return rounded_box(half, circle.radius); },
      [&](shapes::Box /*box*/) { return rounded_box(half, 0); },
      [&](shapes::Capsule capsule) { return rounded_box(half, capsule.radius()); },
      [&](shapes::Compound /*compound*/) { return placed.piece->convex; });
  return transformed(local, placed.centre, placed.facing);
}

// [shapes.height]
int64_t height_of(const Convex& convex, Vec2 origin, Direction direction) {
  int64_t height = INT64_MIN;
  for (const Vec2 vertex : convex.vertices) {
    height = std::max(height, project(vertex - origin, direction));
  }
  return height + convex.rounding;
}

// [shapes.height]
size_t face_toward(const Convex& convex, Direction direction) {
  const auto agreement = [&](size_t face) {
    return dot(raw(convex.normals[face]), raw(direction));
  };
  size_t best = 0;
  for (size_t face = 1; face < convex.normals.size(); ++face) {
    if (agreement(face) > agreement(best)) best = face;
  }
  return best;
}

// [shapes.bounds]
Bounds bounds_of(const Convex& convex) {
  Bounds bounds{convex.vertices[0], convex.vertices[0]};
  for (const Vec2 vertex : convex.vertices) bounds = merge(bounds, {vertex, vertex});
  return grown(bounds, {convex.rounding, convex.rounding});
}

}  // namespace actionnet
