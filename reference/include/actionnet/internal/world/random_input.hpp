#pragma once

#include "actionnet/math/random.hpp"
#include "actionnet/world/input.hpp"

namespace actionnet {

/// One tick of `make_random_bot`.
Input next_random_input(Input input, const Schema& schema, Random& random);

}  // namespace actionnet
