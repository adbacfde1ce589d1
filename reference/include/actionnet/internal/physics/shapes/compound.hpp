#pragma once

#include <memory>
#include <span>
#include <vector>

#include "actionnet/internal/physics/shapes/convex.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t pieces = 16'384;  ///< In one body.
}

/// A body's colliders, and all that follows from them. It never changes, so states share it.
struct Compound {
  std::vector<Collider> colliders;
  std::vector<Piece> pieces;          ///< From the body's position, by collider and number.
  std::vector<Piece> centred_pieces;  ///< The same from the centre of mass, if it can be dynamic.
  Bounds extent;                      ///< Of `pieces`.
  bool can_move = false;              ///< Whether it is small enough for a moving body.
  MassData mass;                      ///< If it can be dynamic.
  int32_t radius = 0;                 ///< About the body's position.
  uint32_t digest = 0;                ///< Of `colliders`.

  Compound() = default;
  Compound(const Compound&) = delete;  // The pieces point into `colliders`.
  Compound& operator=(const Compound&) = delete;

  bool can_be_dynamic() const { return !centred_pieces.empty(); }
  /// [shapes.pieces] About the point that the body turns about.
  std::span<const Piece> pieces_of(const Body& body) const {
    return is_dynamic(body) ? centred_pieces : pieces;
  }
};

/// [shapes.legal], [shapes.pieces] The error names the first collider that is not legal.
Result<std::shared_ptr<const Compound>> make_compound(std::span<const Collider> colliders);

/// [shapes.geometry] Null if the shape is not a compound, or if the list lacks it.
const Geometry* find_geometry(std::span<const Geometry> geometries, const Shape& shape);
/// [shapes.geometry]
inline const Compound* find_compound(std::span<const Geometry> geometries, const Shape& shape) {
  const Geometry* found = find_geometry(geometries, shape);
  return found != nullptr ? found->compound.get() : nullptr;
}
/// [shapes.geometry]
inline const Compound* find_compound(const World& world, const Body& body) {
  if (body.shape.kind != ShapeKind::compound) return nullptr;
  return find_compound(world.geometries.all(), body.shape);
}

/// [shapes.mass] `compound` is the body's, or null if it has a plain shape.
MassData mass_data_of(const Body& body, const Compound* compound);

/// Differs for most lists that differ, which saves comparing them. No result depends on it.
uint32_t digest_of(std::span<const Collider> colliders);

/// [shapes.geometry] The shape for those colliders, which are added unless the world has them.
Result<Shape> add_geometry(World& world, std::span<const Collider> colliders, bool kept);
/// [shapes.geometry] Removes the geometry of a body that no longer has it, unless it is still
/// needed.
void release_geometry(World& world, const Shape& shape);

}  // namespace actionnet
