// Two boxes: the face that separates them best is the reference, and the other box's most opposed
// edge, clipped to that face's width, gives the points.

#include <array>
#include <cstdlib>

#include "actionnet/physics/manifold.hpp"

namespace actionnet::RectPhysics {
namespace {

// Without it, rounding would swap the reference back and forth between two boxes that lie flat.
constexpr int32_t first_box_advantage = 8;

// Faces 0 to 3 look along the box's own +x, +y, -x and -y.
struct Face {
  int index;
  Direction normal;
  int32_t depth;  // From the box's centre.
  int32_t half_width;
};

Face face_of(const Placed& box, int index) {
  const bool across = index % 2 == 1;
  const Direction axis = across ? perpendicular(box.facing) : box.facing;
  const Vec2 half = box.shape.half;
  return {index, index < 2 ? axis : -axis, across ? half.y : half.x, across ? half.x : half.y};
}

// The lowest-numbered face with the highest score.
Face best_face(const Placed& box, auto score) {
  Face best = face_of(box, 0);
  int64_t best_score = score(best);
  for (int index = 1; index < 4; ++index) {
    const Face face = face_of(box, index);
    if (const int64_t value = score(face); value > best_score) {
      best = face;
      best_score = value;
    }
  }
  return best;
}

// [physics.box-axis]
int64_t separation_from(const Face& face, const Placed& box, const Placed& other) {
  return project(other.centre - box.centre, face.normal) - face.depth -
         extent_along(other, face.normal);
}

// The point of the edge from `first` to `last` at the given y.
Vec2 edge_at(Vec2 first, Vec2 last, int32_t y) {
  const int64_t rise = div_nearest(int64_t{last.x - first.x} * (y - first.y), last.y - first.y);
  return {narrow(first.x + rise), y};
}

// [physics.box-clip] Works in the face's frame: x along its normal, y along the face.
Manifold clip(const Placed& box, const Face& face, const Placed& other, bool box_is_first) {
  const Face edge =
      best_face(other, [&](const Face& f) { return -dot(raw(f.normal), raw(face.normal)); });
  const Direction edge_normal = unrotate(edge.normal, face.normal);
  const Vec2 centre = unrotate(other.centre - box.centre, face.normal);
  const Vec2 first = centre + rotate(Vec2{edge.depth, edge.half_width}, edge_normal);
  const Vec2 last = centre + rotate(Vec2{edge.depth, -edge.half_width}, edge_normal);
  const int32_t low = clamp_to(first.y, face.half_width);
  const int32_t high = clamp_to(last.y, face.half_width);

  Manifold manifold{face.normal, narrow(separation_from(face, box, other))};
  const int faces = box_is_first ? 4 * face.index + edge.index : 4 * edge.index + face.index;
  const auto add_point = [&](int32_t y, int32_t gap, bool is_last) {
    manifold.points.push_back(
        {box.centre + rotate(Vec2{face.depth, y}, face.normal), gap,
         static_cast<uint16_t>(2 * faces + (is_last == box_is_first ? 1 : 0))});
  };
  if (low < high) {
    add_point(low, edge_at(first, last, low).x - face.depth, false);
    add_point(high, edge_at(first, last, high).x - face.depth, true);
  } else if (manifold.separation < 0) {
    add_point(low, manifold.separation, false);
  }
  return manifold;
}

}  // namespace

Manifold collide(const Placed& a, const Placed& b) {
  const Face of_a = best_face(a, [&](const Face& face) { return separation_from(face, a, b); });
  const Face of_b = best_face(b, [&](const Face& face) { return separation_from(face, b, a); });
  if (separation_from(of_b, b, a) > separation_from(of_a, a, b) + first_box_advantage) {
    return flipped(clip(b, of_b, a, false));
  }
  return clip(a, of_a, b, true);
}

}  // namespace actionnet::RectPhysics
