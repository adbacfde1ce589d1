#pragma once

// The system clock and entropy, which `net` takes as arguments. Part of the target actionnet::enet.

#include <cstdint>

#include "actionnet/rollback/clock.hpp"

namespace actionnet {

/// Usable as a Stopwatch.
int64_t steady_ns();
inline Time steady_time() { return time_from_us(steady_ns() / 1000); }

/// Usable as an Entropy. Reads the system's secure random generator.
uint64_t system_entropy();

}  // namespace actionnet
