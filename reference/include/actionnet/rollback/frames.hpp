#pragma once

// [rollback.frame-bits] Encodes frames as bytes, for a game that transports frames itself.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/base/bytes.hpp"
#include "actionnet/world/commands.hpp"
#include "actionnet/world/schema.hpp"

namespace actionnet {

/// Encodes consecutive frames. The first frame is encoded relative to `held`, which is in seat
/// order. Pass no inputs for standalone data, or the players' inputs for a packet ([wire.frames]).
Bytes encode_frames(const Schema& schema, std::span<const Frame> frames,
                    std::vector<SeatInput> held = {});
Result<std::vector<Frame>> decode_frames(const Schema& schema, size_t count,
                                         std::span<const uint8_t> bytes,
                                         const std::vector<SeatInput>& held = {});

}  // namespace actionnet
