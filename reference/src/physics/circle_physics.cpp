#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet::CirclePhysics {

// [physics.circle-circle]
Manifold collide(const Placed& a, const Placed& b) {
  const Vec2 offset = b.centre - a.centre;
  Manifold manifold;
  manifold.normal = offset == Vec2{} ? x_axis : normalise(offset);
  manifold.separation = narrow(length(offset) - a.shape.half.x - b.shape.half.x);
  ACTIONNET_TRACE(note("physics.circle-circle", "d length", offset, length(offset)));
  manifold.points.push_back(
      {a.centre + along(manifold.normal, a.shape.half.x), manifold.separation});
  return manifold;
}

// [physics.point-query]
bool contains(const Placed& circle, Vec2 point) {
  const Vec2 offset = point - circle.centre;
  ACTIONNET_TRACE(note("physics.point-query", "d dot", offset, dot(offset, offset)));
  return dot(offset, offset) <= int64_t{circle.shape.half.x} * circle.shape.half.x;
}

// [physics.ray-circle]
std::optional<RayEntry> enter(const Placed& circle, const Ray& ray) {
  const int64_t radius = circle.shape.half.x;
  const Vec2 offset = circle.centre - ray.origin;
  const int64_t ahead = shift_round(dot(ray.heading, offset), 30);
  const int64_t aside = shift_round(cross(ray.heading, offset), 30);
  ACTIONNET_TRACE(note("physics.ray-circle", "ahead aside", ahead, aside));
  if (ahead <= 0 || std::abs(aside) > radius) return std::nullopt;
  const int64_t half_chord = isqrt(radius * radius - aside * aside);
  // From the centre to the entry, with 30 fractional bits, of which 4 are kept.
  const Vec2 outward{narrow(shift_round(aside * ray.heading.y - half_chord * ray.heading.x, 26)),
                     narrow(shift_round(-aside * ray.heading.x - half_chord * ray.heading.y, 26))};
  const RayEntry entry{std::max<int64_t>(ahead - half_chord, 0), normalise(outward)};
  ACTIONNET_TRACE(
      note("physics.ray-circle", "k distance normal", half_chord, entry.distance, entry.normal));
  return entry;
}

}  // namespace actionnet::CirclePhysics
