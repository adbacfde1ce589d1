#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/internal/physics/sleeper_index.hpp"
#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// A body that does not move in this tick, and what follows from its shape and place.
struct Fixture {
  const Body* body = nullptr;
  Moving still;
  Bounds bounds;  ///< [physics.flight]
};

Fixture fixture_of(const Body& body);

/// What is worked out once from a world's walls, static bodies and sleepers.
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

 private:
  void index_fixtures(const World& world);

  uint64_t edition_ = 0;
  Settings settings_;
  SharedList<Body> statics_;
  std::vector<Body> walls_;
  std::vector<Fixture> fixtures_;
  BoundsTree tree_;
  SleeperIndex sleepers_;
};

}  // namespace actionnet
