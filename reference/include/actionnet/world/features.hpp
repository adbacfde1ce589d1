#pragma once

#include <cstdint>

#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t solvers = 16;
}

/// One kind of simulation, such as rigid bodies. A game's schema lists the solvers that it uses.
class Solver;
using Solvers = ShortList<const Solver*, limits::solvers>;

/// The 2D physics of `World`.
const Solver& rigid_body_solver();

/// What a state, a frame or a file may contain in addition to the formats of release 1. Decoders
/// and checks reject anything else, so `Features{}` rejects exactly what release 1 rejects.
struct Features {
  /// The highest revision allowed. Allowing a revision also allows its shapes.
  uint8_t solver_revision = first_solver_revision;
  /// Allowing a solver allows its sections of the state and its command kind.
  Solvers solvers{&rigid_body_solver()};

  bool has(const Solver& solver) const;
  bool has(ShapeKind kind) const;

  friend bool operator==(const Features&, const Features&) = default;
};

/// Every feature that this build of the library supports.
Features built_in_features();
/// The union of the two sets of features.
Features combined(Features first, const Features& second);

}  // namespace actionnet
