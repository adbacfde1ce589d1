#pragma once

// [wire.inputs] One player's inputs for a run of ticks.

#include <cstddef>
#include <cstdint>
#include <span>

#include "actionnet/internal/base/bits.hpp"
#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/world/input.hpp"

namespace actionnet {

using InputRun = ShortList<Input, limits::inputs_in_a_packet>;

/// Replaces what `out` has. The inputs must be clean.
void write_inputs(BitWriter& out, const Schema& schema, const InputRun& inputs);

/// Replaces `inputs` with `count` of them, at most 48. `scratch` is only for its memory.
[[nodiscard]] Refusal read_inputs(std::span<const uint8_t> bytes, size_t count,
                                  const Schema& schema, InputRun& inputs, BitWriter& scratch);

}  // namespace actionnet
