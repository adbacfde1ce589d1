#include "actionnet/internal/physics/manifold.hpp"

#include <algorithm>

#include "actionnet/internal/physics/shapes/convex.hpp"
#include "shape_trace.hpp"

namespace actionnet {
namespace {

// Circles and boxes have an overload for each ordered pair.

Manifold collide_pair(shapes::Circle /*a*/, shapes::Circle /*b*/, const Placed& a,
                      const Placed& b) {
  return CirclePhysics::collide(a, b);
}
Manifold collide_pair(shapes::Circle /*a*/, shapes::Box /*b*/, const Placed& a, const Placed& b) {
  return flipped(RectPhysics::collide_circle(b, a));
}
Manifold collide_pair(shapes::Box /*a*/, shapes::Circle /*b*/, const Placed& a, const Placed& b) {
  return RectPhysics::collide_circle(a, b);
}
Manifold collide_pair(shapes::Box /*a*/, shapes::Box /*b*/, const Placed& a, const Placed& b) {
  return RectPhysics::collide(a, b);
}

// [shapes.manifold]
Manifold collide_pair(auto /*a*/, auto /*b*/, const Placed& a, const Placed& b) {
  return ConvexPhysics::collide(convex_of(a), convex_of(b));
}

Manifold collide_cropped(const Placed& a, const Placed& b) {
  return visit_shape(a.shape, [&](auto first) {
    return visit_shape(b.shape, [&](auto second) { return collide_pair(first, second, a, b); });
  });
}

}  // namespace

Placed cropped(const Placed& placed, Vec2 around) {
  Placed part = placed;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const int32_t excess = placed.shape.half.*axis - limits::static_half_size;
    if (excess <= 0) continue;
    part.shape.half.*axis = limits::static_half_size;
    part.centre.*axis += clamp_to(int64_t{around.*axis} - placed.centre.*axis, excess);
  }
  return part;
}

Manifold flipped(const Manifold& manifold) {
  Manifold other = manifold;
  other.normal = -manifold.normal;
  for (ManifoldPoint& point : other.points) {
    point.on_a = point.on_a + along(manifold.normal, point.gap);
  }
  std::reverse(other.points.begin(), other.points.end());
  return other;
}

Manifold collide(const Placed& a, const Placed& b) {
  ACTIONNET_TRACE(note_shapes(a, b));
  Manifold manifold = collide_cropped(cropped(a, b.centre), cropped(b, a.centre));
  ACTIONNET_TRACE(note_manifold(manifold));
  return manifold;
}

}  // namespace actionnet
