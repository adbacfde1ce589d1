#pragma once

#include <string>
#include <vector>

#include "adapter/layers/physics/physics_operations.hpp"

namespace actionnet::kit {

/// An operation that runs part of a tick, and the clause that a wrong answer to it is put down to.
struct Stage {
  std::string op;
  std::string clause;
};

/// Those that show something of that world's tick, in the order of the tick.
std::vector<Stage> stages_of(const PlainWorld& world);

}  // namespace actionnet::kit
