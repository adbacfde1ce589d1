#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/world/state.hpp"

namespace actionnet::kit {

/// Looks for a state with that hash which differs from `known` by a few units, in one body's motion
/// or in one variable. Two simulations often first part by no more, and a replay has only the hash.
/// It tries so few that a match by chance is rarer than one in 10,000.
std::optional<State> near_miss(State known, const Schema& schema, uint32_t hash);

}  // namespace actionnet::kit
