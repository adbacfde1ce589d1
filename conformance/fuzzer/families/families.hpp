#pragma once

// The kinds of fresh case that a port is tried on. Each asks only what the specification settles.

#include <functional>
#include <string>
#include <vector>

#include "fuzzer/random/draws.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

/// Where a family puts its cases.
struct Draft {
  Rng rng;
  Recorder recorder;
  Games games;  ///< That both the port and the reference have, beside the drill and the parlour.
  /// Shrinking keeps so many steps, since the rest would make no sense without them.
  size_t fixed_steps = 1;
  /// The family pays this many times the cost. It leaves time to others when it repeats itself.
  int64_t cost_factor = 1;

  void fix_steps_so_far() { fixed_steps = recorder.group().cases.back().size(); }
};

struct Family {
  std::string layer;
  std::string name;
  std::string clause;  ///< That a failure is put down to, unless it can be narrowed.
  std::function<void(Draft&)> make;
  int32_t shares = 1;      ///< Of each round's time.
  bool is_varied = false;  ///< Its cases are right only if they pass `answered`.
};
using Families = std::vector<Family>;

/// Each file `families/NAME_families.cpp` defines one called `NAME_families`, which the build
/// finds.
using FamilyMaker = Families();

/// The build generates it.
std::vector<FamilyMaker*> built_in_family_makers();
/// Adds one that is not built in.
void register_families(FamilyMaker* maker);

/// Up to so many bodies on a coarse grid, so that many touch, coincide or tie exactly.
World tidy_world(Rng& rng, int most);
/// A room of 400 by 300 px with bodies in it, some of them at rest.
State settled_scene(Rng& rng);

}  // namespace actionnet::kit
