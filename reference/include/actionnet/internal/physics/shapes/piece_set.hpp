#pragma once

// [shapes.pieces] In the clauses about geometry, each piece of a compound acts as a body of its own
// that shares the path of the whole.

#include <deque>
#include <span>
#include <vector>

#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/physics/sweep.hpp"

namespace actionnet {

/// What collides: a body with a plain shape, or one piece of a compound.
struct Proxy {
  /// For a piece, a copy of the body that has the collider's material, filter and sensor flag.
  const Body* body = nullptr;
  Moving moving;
  Bounds bounds;

  const Piece* piece() const { return moving.start.piece; }
  uint16_t collider() const { return piece() != nullptr ? piece()->collider : uint16_t{0}; }
  uint16_t piece_number() const { return piece() != nullptr ? piece()->number : uint16_t{0}; }
};

/// [shapes.mass] The whole body. Its centre is the point that it turns about.
Moving at_rest(const Body& body, const MassData& mass);

/// [shapes.bounds] Those of the body with no path, grown by the margin.
Bounds resting_bounds(const Body& body, const Compound* compound);

/// The pieces of one compound body, in the world.
class PieceSet {
 public:
  /// [shapes.bounds] Returns the bounds of the whole body.
  Bounds place(const Body& body, const Compound& compound, const Moving& whole);
  /// [physics.guard] Grows each piece's bounds to hold `path`. False if none has to grow.
  bool widen(const Path& path);

  Bounds bounds() const;
  std::span<const Proxy> all() const { return pieces_; }
  void each_overlapping(const Bounds& region, auto found) const {
    tree_.each_overlapping(region, [&](uint32_t i) { found(pieces_[i]); });
  }

 private:
  void index();

  std::vector<Body> bodies_;  // One for each collider.
  std::vector<Proxy> pieces_;
  BoundsTree tree_;
};

/// Sets that keep their addresses, and whose memory is used again after `clear`.
class PieceSets {
 public:
  void clear() { used_ = 0; }
  PieceSet& add() { return used_++ < sets_.size() ? sets_[used_ - 1] : sets_.emplace_back(); }

 private:
  std::deque<PieceSet> sets_;
  size_t used_ = 0;
};

}  // namespace actionnet
