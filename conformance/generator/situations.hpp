#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/random_worlds.hpp"

namespace actionnet::kit {

/// A family of worlds whose next tick tests something.
struct Situation {
  std::string name;
  std::string purpose;
  std::string_view op;  ///< The stage where that shows.
  std::vector<std::string> clauses;
  int count;
  World (*make)(Dice& dice, int index);
};

const std::vector<Situation>& situations();

}  // namespace actionnet::kit
