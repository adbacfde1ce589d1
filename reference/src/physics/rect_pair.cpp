// [physics.box-axis] Two boxes: the face that separates them best is the reference, and the other
// box's most opposed edge, clipped to that face's width, gives the points.

#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet::RectPhysics {
namespace {

// Without it, rounding would swap the reference back and forth between two boxes that lie flat.
constexpr int32_t first_box_advantage = 8;

template <class T>
Vector<T> quarter_turns(Vector<T> v, int count) {
  if (count % 2 == 1) v = perp(v);
  return count % 4 < 2 ? v : -v;
}

// Faces 0 to 3 look along the box's own +x, +y, -x and -y. x is a face's depth from the centre, and
// y half its width.
Vec2 size_of_face(const Placed& box, int face) {
  const Vec2 half = box.shape.half;
  return face % 2 == 0 ? half : Vec2{half.y, half.x};
}

// The other box in a face's frame: x along its normal, y along the face.
struct View {
  int face;
  Vec2 centre;
  Direction facing;
  int32_t separation;
};

// [physics.box-axis]
View best_view(const Placed& box, const Placed& other) {
  const Vec2 centre = unrotate(other.centre - box.centre, box.facing);
  const Direction facing = unrotate(other.facing, box.facing);
  View best{.separation = INT32_MIN};
  for (int face = 0; face < 4; ++face) {
    View view{face, quarter_turns(centre, 4 - face), quarter_turns(facing, 4 - face)};
    const Vec2 slant{std::abs(raw(view.facing.x)), std::abs(raw(view.facing.y))};
    view.separation = narrow(view.centre.x - size_of_face(box, face).x -
                             project(other.shape.half, as_direction(slant)));
    if (view.separation > best.separation) best = view;
  }
  ACTIONNET_TRACE(note("physics.box-axis", "face c f separation", best.face, best.centre,
                       best.facing, best.separation));
  return best;
}

// [physics.box-clip]
int most_opposed_face(Direction facing) {
  int best = 0;
  for (int face = 1; face < 4; ++face) {
    if (quarter_turns(facing, face).x < quarter_turns(facing, best).x) best = face;
  }
  return best;
}

// [physics.box-clip] The x of the edge from `first` to `last` at the given y.
int32_t edge_at(Vec2 first, Vec2 last, int32_t y) {
  return narrow(first.x + div_nearest(int64_t{last.x - first.x} * (y - first.y), last.y - first.y));
}

// [physics.box-clip]
Manifold clip(const Placed& box, const View& view, const Placed& other, bool box_is_first) {
  const auto [depth, width] = size_of_face(box, view.face);
  const int edge = most_opposed_face(view.facing);
  const Direction edge_normal = quarter_turns(view.facing, edge);
  const Vec2 corner = size_of_face(other, edge);
  const Vec2 first = view.centre + rotate(corner, edge_normal);
  const Vec2 last = view.centre + rotate(Vec2{corner.x, -corner.y}, edge_normal);
  const int32_t low = clamp_to(first.y, width);
  const int32_t high = clamp_to(last.y, width);
  ACTIONNET_TRACE(note("physics.box-clip", "face edge e first last low high", view.face, edge,
                       edge_normal, first, last, low, high));

  Manifold manifold{quarter_turns(box.facing, view.face), view.separation};
  const int faces = box_is_first ? 4 * view.face + edge : 4 * edge + view.face;
  const auto add_point = [&](Vec2 on_face, int32_t gap, bool is_last) {
    manifold.points.push_back(
        {box.centre + rotate(on_face, manifold.normal), gap,
         static_cast<uint16_t>(2 * faces + (is_last == box_is_first ? 1 : 0))});
  };
  if (low < high) {
    add_point({depth, low}, edge_at(first, last, low) - depth, false);
    add_point({depth, high}, edge_at(first, last, high) - depth, true);
  } else if (manifold.separation < 0) {
    add_point({depth, low}, manifold.separation, false);
  }
  return manifold;
}

}  // namespace

Manifold collide(const Placed& a, const Placed& b) {
  const View of_a = best_view(a, b);
  const View of_b = best_view(b, a);
  if (of_b.separation > of_a.separation + first_box_advantage) {
    return flipped(clip(b, of_b, a, false));
  }
  return clip(a, of_a, b, true);
}

}  // namespace actionnet::RectPhysics
