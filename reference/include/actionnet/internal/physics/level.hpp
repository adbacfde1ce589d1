#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/internal/physics/joints/joint_index.hpp"
#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "actionnet/internal/physics/sleeper_index.hpp"
#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// A body that does not move in this tick, and what follows from its shape and place.
struct Fixture {
  const Body* body = nullptr;
  Moving still;
  Bounds bounds;               ///< [physics.flight]
  PieceSet* pieces = nullptr;  ///< Of a compound.
};

/// For a body with a plain shape.
Fixture fixture_of(const Body& body);

/// What is worked out once from a world's walls, static bodies, sleepers and joints.
class Level {
 public:
  /// It costs nothing unless they have changed.
  void update(const World& world);

  /// It counts the changes to the fixtures, from 1.
  uint64_t edition() const { return edition_; }
  /// The walls, and then the static bodies.
  std::span<const Fixture> fixtures() const { return fixtures_; }
  /// Of places in `fixtures`.
  const BoundsTree& tree() const { return tree_; }

  const SleeperIndex& sleepers() const { return sleepers_; }
  const JointIndex& joints() const { return joints_; }
  /// [shapes.geometry] Null for a body with a plain shape.
  const Compound* compound_of(const Body& body) const {
    if (body.shape.kind != ShapeKind::compound) return nullptr;
    return find_compound(geometries_.all(), body.shape);
  }

 private:
  void index_fixtures(const World& world);
  bool keeps_static_geometries(const World& world) const;

  uint64_t edition_ = 0;
  Settings settings_;
  SharedList<Body> statics_;
  std::vector<Body> walls_;
  std::vector<Fixture> fixtures_;
  BoundsTree tree_;
  SleeperIndex sleepers_;
  JointIndex joints_;
  SharedList<Geometry> geometries_;
  std::vector<Geometry> static_geometries_;  // Those that the fixtures point into.
  PieceSets piece_sets_;
};

}  // namespace actionnet
