#pragma once

#include <cstdint>

#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t solvers = 16;
}

/// One kind of simulation, such as rigid bodies. A game lists those that it uses in its schema.
class Solver;
using Solvers = ShortList<const Solver*, limits::solvers>;

/// The 2D physics of `World`.
const Solver& rigid_body_solver();

/// What a state, a frame or a file may contain beyond the formats of release 1. Decoders and checks
/// refuse the rest, so `Features{}` refuses exactly what release 1 does.
struct Features {
  /// The highest that is allowed. A revision also brings its shapes.
  uint8_t solver_revision = first_solver_revision;
  /// Each brings its sections of the state, and its kind of command.
  Solvers solvers{&rigid_body_solver()};

  bool has(const Solver& solver) const;
  bool has(ShapeKind kind) const;

  friend bool operator==(const Features&, const Features&) = default;
};

/// Everything that this build of the library has.
Features built_in_features();
/// All that either has.
Features combined(Features first, const Features& second);

}  // namespace actionnet
