#pragma once

// What `net` takes as arguments, from the machine. It is part of actionnet::enet.

#include <cstdint>

#include "actionnet/rollback/clock.hpp"

namespace actionnet {

/// A Stopwatch.
int64_t steady_ns();
inline Time steady_time() { return time_from_us(steady_ns() / 1000); }

/// An Entropy, from the system's secure generator.
uint64_t system_entropy();

}  // namespace actionnet
