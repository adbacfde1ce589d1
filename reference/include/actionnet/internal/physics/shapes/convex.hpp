#pragma once

// [shapes.convex] One form for every shape: a convex core of 1 to 8 vertices, and all that is
// within `rounding` of it. A circle has one vertex, and a capsule or a segment has two.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "actionnet/base/short_list.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet {

inline constexpr size_t most_convex_vertices = 8;

struct Convex {
  ShortList<Vec2, most_convex_vertices> vertices;  ///< In the direction in which angles increase.
  /// Outward. Face i runs from vertex i to the next.
  ShortList<Direction, most_convex_vertices> normals;
  int32_t rounding = 0;

  Vec2 end_of(size_t face) const { return vertices[face + 1 == vertices.size() ? 0 : face + 1]; }

  static constexpr auto fields() {
    return field_list(Field{"vertices", &Convex::vertices}, Field{"normals", &Convex::normals},
                      Field{"rounding", &Convex::rounding});
  }
};

/// [shapes.pieces] A convex part of a collider. It is what collides.
struct Piece {
  Convex convex;  ///< In the body's axes, from the point that the body turns about.
  uint16_t collider = 0;
  uint16_t number = 0;      ///< Within its collider.
  uint8_t inner_faces = 0;  ///< A bit for each face that it shares with another piece.
  int32_t core_radius = 0;  ///< The distance to the farthest vertex.
  int32_t inner_radius = 0;
  const Collider* owner = nullptr;
};

/// [shapes.convex] The outward normal of a face.
inline Direction normal_of(Vec2 from, Vec2 to) { return normalise(-perp(to - from)); }

/// [shapes.convex]
Convex make_convex(std::span<const Vec2> vertices, int32_t rounding);
/// [shapes.convex] It has one vertex or two if the rounding leaves no more of the core.
Convex rounded_box(Vec2 half, int32_t rounding);
/// [shapes.convex] Turned about its origin, and then moved.
Convex transformed(const Convex& convex, Vec2 offset, Direction facing);
/// [shapes.convex] In the world. A very large box must have been cropped.
Convex convex_of(const Placed& placed);

/// [shapes.height] How far the shape reaches past `origin` along `direction`.
int64_t height_of(const Convex& convex, Vec2 origin, Direction direction);
/// [shapes.height] The face whose normal is nearest to `direction`. It must have faces.
size_t face_toward(const Convex& convex, Direction direction);
/// [shapes.bounds]
Bounds bounds_of(const Convex& convex);

/// All that is behind a line.
struct HalfPlane {
  Vec2 point;
  Direction normal;
};

namespace ConvexPhysics {
Manifold collide(const Convex& a, const Convex& b);                   ///< [shapes.manifold]
Manifold collide(const HalfPlane& a, const Convex& b);                ///< [shapes.half-plane]
bool contains(const Convex& convex, Vec2 point);                      ///< [shapes.point-query]
std::optional<RayEntry> enter(const Convex& convex, const Ray& ray);  ///< [shapes.ray]
}  // namespace ConvexPhysics

}  // namespace actionnet
