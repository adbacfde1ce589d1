#pragma once

#include <cstddef>

#include "actionnet/world/tick.hpp"

namespace actionnet {

/// [net.frames] A tick whose hash is sent, and whose state both sides keep for a while.
constexpr bool is_checkpoint(Tick tick) { return raw(tick) % 32 == 0; }
inline constexpr size_t remembered_checkpoints = 8;

}  // namespace actionnet
