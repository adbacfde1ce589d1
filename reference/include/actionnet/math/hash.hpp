#pragma once

#include <cstdint>
#include <span>

namespace actionnet {

/// [math.hash] xxHash32. It finds accidents; it is no defence against forgery.
uint32_t xxhash32(std::span<const uint8_t> bytes, uint32_t seed = 0);

}  // namespace actionnet
