#pragma once

// Changes to files that have checksums, which leave those right, so that the change itself is read.
// Bytes that are no such file are changed as a whole.

#include <functional>

#include "actionnet/base/bytes.hpp"
#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

using Change = std::function<void(Bytes&)>;

/// In one section.
Bytes changed_state(Rng& rng, const Bytes& encoded, const Change& change);
/// In one record after the first `kept`, or to their order.
Bytes changed_replay(Rng& rng, const Bytes& file, const Change& change, int32_t kept = 0);
Bytes changed_vault(Bytes file, const Change& change);

}  // namespace actionnet::kit
