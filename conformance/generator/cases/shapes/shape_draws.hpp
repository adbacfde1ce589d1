#pragma once

// Random cases of solver revision 2, other than its situations. The vectors record some of each,
// and the fuzzer draws more.

#include "generator/cases/shapes/shape_situations.hpp"

namespace actionnet::kit {

/// A way to draw one case.
struct Draw {
  std::string name;
  std::string purpose;
  std::vector<std::string> clauses;
  int count;  ///< In the vectors.
  void (*add_case)(Recorder& recorder, Rng& rng);
};

/// Colliders, their geometry and queries.
std::vector<Draw> collider_draws();
/// Commands, encodings, snapshots, blueprints and views, in the layer of that reach.
std::vector<Draw> state_draws(Reach reach);

/// A group for each.
void record_draws(Recorder& recorder, const std::vector<Draw>& draws);

}  // namespace actionnet::kit
