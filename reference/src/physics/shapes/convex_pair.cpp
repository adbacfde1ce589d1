// [shapes.manifold] Two convex shapes. The face that separates them best is the reference, and the
// other shape's most opposed face, clipped to it, gives the points. Rounded shapes can also meet
// vertex to vertex, along a direction that is the normal of no face.

#include <algorithm>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/constants.hpp"
#include "actionnet/internal/physics/shapes/convex.hpp"

namespace actionnet::ConvexPhysics {
namespace {

// Without it, rounding would swap back and forth between two axes that are equally good.
constexpr int32_t axis_tolerance = 8;
constexpr uint16_t vertex_feature = 128;

struct BestFace {
  size_t face = 0;
  int64_t separation = INT32_MIN;
};

// [shapes.axis]
BestFace best_face(const Convex& convex, const Convex& other) {
  BestFace best;
  for (size_t face = 0; face < convex.normals.size(); ++face) {
    const int64_t separation =
        -height_of(other, convex.vertices[face], -convex.normals[face]) - convex.rounding;
    if (separation > best.separation) best = {face, separation};
  }
  ACTIONNET_TRACE(note("shapes.axis", "face separation", best.face, best.separation));
  return best;
}

// The incident face, in the coordinates of a reference face: x along the normal, y along the face.
struct IncidentFace {
  size_t number = 0;
  Vec2 first;
  Vec2 last;
  bool is_steep = true;  // Then only its nearer end can touch.

  int32_t x_at(int32_t y) const {
    if (first.y == last.y) return first.x;
    return narrow(first.x +
                  div_nearest(int64_t{last.x - first.x} * (y - first.y), last.y - first.y));
  }
};

// [shapes.clip]
IncidentFace incident_face(const HalfPlane& reference, const Convex& other) {
  IncidentFace face;
  if (!other.normals.empty()) {
    face.number = face_toward(other, -reference.normal);
    face.is_steep = project(raw(other.normals[face.number]), reference.normal) > -q20_one / 2;
  }
  face.first = unrotate(other.end_of(face.number) - reference.point, reference.normal);
  face.last = unrotate(other.vertices[face.number] - reference.point, reference.normal);
  if (face.first.y >= face.last.y) {
    face.first = face.last = face.last.x < face.first.x ? face.last : face.first;
  }
  ACTIONNET_TRACE(note("shapes.clip", "number first last steep", face.number, face.first, face.last,
                       face.is_steep));
  return face;
}

// [shapes.clip] The points at `low` and `high`, whose features are `feature` with k added.
void add_points(Manifold& manifold, const HalfPlane& reference, const IncidentFace& face,
                int32_t low, int32_t high, int32_t rounding, int32_t other_rounding) {
  const auto add = [&](int32_t y, uint16_t k) {
    manifold.points.push_back({reference.point + rotate(Vec2{rounding, y}, reference.normal),
                               face.x_at(y) - rounding - other_rounding, k});
  };
  const bool has_both = low < high && !face.is_steep;
  const bool is_high_nearer = face.x_at(high) < face.x_at(low);
  if (has_both || !is_high_nearer) add(low, 0);
  if (has_both || is_high_nearer) add(high, 1);
}

// [shapes.clip] If the faces do not lie opposite each other, there is a point only if `is_forced`.
Manifold clip(const Convex& convex, const BestFace& best, const Convex& other, bool is_first,
              bool is_forced) {
  const HalfPlane reference{convex.vertices[best.face], convex.normals[best.face]};
  const int32_t width =
      narrow(project(convex.end_of(best.face) - reference.point, perp(reference.normal)));
  const IncidentFace face = incident_face(reference, other);
  const int32_t low = std::clamp(face.first.y, 0, width);
  const int32_t high = std::clamp(face.last.y, 0, width);
  ACTIONNET_TRACE(note("shapes.clip", "width low high", width, low, high));

  Manifold manifold{reference.normal, narrow(best.separation)};
  if (low < high || (low == face.first.y && low == face.last.y)) {
    add_points(manifold, reference, face, low, high, convex.rounding, other.rounding);
  } else if (is_forced) {
    manifold.points.push_back(
        {reference.point + rotate(Vec2{convex.rounding, low}, reference.normal),
         manifold.separation});
  }
  const size_t faces = is_first ? 8 * best.face + face.number : 8 * face.number + best.face;
  for (ManifoldPoint& point : manifold.points) {
    point.feature =
        static_cast<uint16_t>(2 * faces + (is_first ? point.feature : 1 - point.feature));
  }
  return is_first ? manifold : flipped(manifold);
}

// [shapes.vertices] Along the line through the nearest two vertices.
Manifold meet_at_vertices(const Convex& a, const Convex& b) {
  Vec2 from;
  Vec2 apart;
  int64_t least = INT64_MAX;
  for (const Vec2 of_a : a.vertices) {
    for (const Vec2 of_b : b.vertices) {
      const int64_t squared = dot(of_b - of_a, of_b - of_a);
      if (squared >= least) continue;
      least = squared;
      from = of_a;
      apart = of_b - of_a;
    }
  }
  const Direction normal = apart == Vec2{} ? x_axis : normalise(apart);
  const int32_t separation = narrow(-height_of(b, from, -normal) - height_of(a, from, normal));
  ACTIONNET_TRACE(
      note("shapes.vertices", "p q normal separation", from, from + apart, normal, separation));
  return {normal,
          separation,
          {ManifoldPoint{from + along(normal, a.rounding), separation, vertex_feature}}};
}

}  // namespace

Manifold collide(const Convex& a, const Convex& b) {
  if (a.normals.empty() && b.normals.empty()) return meet_at_vertices(a, b);
  const BestFace of_a = best_face(a, b);
  const BestFace of_b = best_face(b, a);
  const auto meet_at_face = [&](bool is_forced) {
    return of_b.separation > of_a.separation + axis_tolerance ? clip(b, of_b, a, false, is_forced)
                                                              : clip(a, of_a, b, true, is_forced);
  };
  Manifold manifold = meet_at_face(false);

  // The faces alone are every axis that can separate two polygons with sharp corners.
  const bool needs_vertices =
      a.rounding + b.rounding > 0 || a.vertices.size() + b.vertices.size() <= 4;
  if (needs_vertices) {
    const Manifold at_vertices = meet_at_vertices(a, b);
    if (at_vertices.separation + axis_tolerance >= manifold.separation &&
        (manifold.points.empty() ||
         at_vertices.separation + axis_tolerance < nearest_point(manifold).gap)) {
      return at_vertices;
    }
  }
  if (manifold.points.empty() && manifold.separation < 0) return meet_at_face(true);
  return manifold;
}

// [shapes.half-plane]
Manifold collide(const HalfPlane& a, const Convex& b) {
  const IncidentFace face = incident_face(a, b);
  Manifold manifold{a.normal};
  add_points(manifold, a, face, face.first.y, face.last.y, 0, b.rounding);
  manifold.separation = nearest_point(manifold).gap;
  return manifold;
}

// [shapes.point-query]
bool contains(const Convex& convex, Vec2 point) {
  return overlap(bounds_of(convex), {point, point}) &&
         collide(convex, Convex{{point}}).separation <= 0;
}

}  // namespace actionnet::ConvexPhysics
