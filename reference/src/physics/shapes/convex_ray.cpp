// [shapes.ray] A ray against a convex shape: its faces, moved out by the rounding, and a circle at
// each vertex.

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/shapes/convex.hpp"

namespace actionnet::ConvexPhysics {
namespace {

// A point in the ray's coordinates. `aside` has 8 fractional bits, for rays that graze a face.
struct RayPoint {
  int64_t ahead;
  int64_t aside;
};

RayPoint seen_from(const Ray& ray, Vec2 point) {
  const WideVec2 d = widen(point) - widen(ray.origin);
  return {shift_round(ray.heading.x * d.x + ray.heading.y * d.y, 30),
          shift_round(ray.heading.x * d.y - ray.heading.y * d.x, 22)};
}

// Two faces that share a vertex agree on its side of the ray, so no ray slips between them.
std::optional<RayEntry> enter_face(const Convex& convex, size_t face, const Ray& ray) {
  const Vec2 outward = along(convex.normals[face], convex.rounding);
  const RayPoint p = seen_from(ray, convex.vertices[face] + outward);
  const RayPoint q = seen_from(ray, convex.end_of(face) + outward);
  ACTIONNET_TRACE(note("shapes.ray", "face p.ahead p.aside q.ahead q.aside", face, p.ahead, p.aside,
                       q.ahead, q.aside));
  if (p.aside < 0 || q.aside > 0 || p.aside == q.aside) return std::nullopt;
  const int64_t distance = p.ahead + div_nearest((q.ahead - p.ahead) * p.aside, p.aside - q.aside);
  if (distance < 0) return std::nullopt;
  return RayEntry{distance, convex.normals[face]};
}

std::optional<RayEntry> enter_corner(const Convex& convex, Vec2 vertex, const Ray& ray) {
  const WideVec2 d = widen(vertex) - widen(ray.origin);
  // No ray is that long, and the difference would not be a vector.
  if (std::max(magnitude(d.x), magnitude(d.y)) > INT32_MAX) return std::nullopt;
  return CirclePhysics::enter({Shape::circle(convex.rounding), vertex}, ray);
}

}  // namespace

std::optional<RayEntry> enter(const Convex& convex, const Ray& ray) {
  std::optional<RayEntry> first;
  const auto consider = [&](const std::optional<RayEntry>& entry) {
    if (entry && (!first || entry->distance < first->distance)) first = entry;
  };
  for (size_t face = 0; face < convex.normals.size(); ++face) {
    consider(enter_face(convex, face, ray));
  }
  if (convex.rounding == 0) return first;
  for (const Vec2 vertex : convex.vertices) consider(enter_corner(convex, vertex, ray));
  return first;
}

}  // namespace actionnet::ConvexPhysics
