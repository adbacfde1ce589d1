// A box against a circle, a point and a ray. Two boxes are in rect_pair.cpp.

#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet::RectPhysics {
namespace {

// In the box's frame, where it is upright and centred on the origin.
struct Nearest {
  Vec2 point;
  Direction normal;
  int32_t distance;  // Negative inside.
};

// [physics.box-circle]
Nearest nearest_on_outline(Vec2 half, Vec2 centre) {
  const Vec2 clamped{clamp_to(centre.x, half.x), clamp_to(centre.y, half.y)};
  if (clamped != centre) {
    return {clamped, normalise(centre - clamped), narrow(length(centre - clamped))};
  }
  const Vec2 depth{half.x - std::abs(centre.x), half.y - std::abs(centre.y)};
  if (depth.x < depth.y) {
    return centre.x > 0 ? Nearest{{half.x, centre.y}, x_axis, -depth.x}
                        : Nearest{{-half.x, centre.y}, -x_axis, -depth.x};
  }
  return centre.y > 0 ? Nearest{{centre.x, half.y}, y_axis, -depth.y}
                      : Nearest{{centre.x, -half.y}, -y_axis, -depth.y};
}

}  // namespace

// [physics.box-circle]
Manifold collide_circle(const Placed& box, const Placed& circle) {
  const Vec2 centre = unrotate(circle.centre - box.centre, box.facing);
  const Nearest nearest = nearest_on_outline(box.shape.half, centre);
  ACTIONNET_TRACE(note("physics.box-circle", "c p n distance", centre, nearest.point,
                       nearest.normal, nearest.distance));
  Manifold manifold;
  manifold.normal = rotate(nearest.normal, box.facing);
  manifold.separation = nearest.distance - circle.shape.half.x;
  manifold.points.push_back({box.centre + rotate(nearest.point, box.facing), manifold.separation});
  return manifold;
}

// [physics.point-query]
bool contains(const Placed& box, Vec2 point) {
  const Vec2 offset = point - box.centre;
  ACTIONNET_TRACE(note("physics.point-query", "d project", offset,
                       WideVec2{project(offset, box.facing), project(offset, perp(box.facing))}));
  return std::abs(project(offset, box.facing)) <= box.shape.half.x &&
         std::abs(project(offset, perp(box.facing))) <= box.shape.half.y;
}

// [physics.ray-box]
std::optional<RayEntry> enter(const Placed& box, const Ray& ray) {
  RayEntry entry{.distance = INT64_MIN};
  int64_t leave = INT64_MAX;
  for (const auto& [axis, half] :
       {std::pair{box.facing, box.shape.half.x}, std::pair{perp(box.facing), box.shape.half.y}}) {
    // Face the axis along the ray, so that the ray enters the slab at -half and leaves at +half.
    const int64_t signed_pace = project(ray.heading, axis);
    const int64_t signed_start = project(ray.origin - box.centre, axis);
    const int64_t pace = std::abs(signed_pace);
    const int64_t start = signed_pace < 0 ? -signed_start : signed_start;
    ACTIONNET_TRACE(note("physics.ray-box", "size h_axis start", half, pace, start));
    if (pace == 0) {
      if (std::abs(start) > half) return std::nullopt;
      continue;
    }
    const int64_t in = div_nearest((-half - start) * (1 << 30), pace);
    if (in > entry.distance) entry = {in, signed_pace < 0 ? axis : -axis};
    leave = std::min(leave, div_nearest((half - start) * (1 << 30), pace));
    ACTIONNET_TRACE(note("physics.ray-box", "enter distance leave", in, entry.distance, leave));
  }
  if (entry.distance < 0 || entry.distance > leave) return std::nullopt;
  return entry;
}

}  // namespace actionnet::RectPhysics
