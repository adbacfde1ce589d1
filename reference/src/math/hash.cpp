#include "actionnet/math/hash.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace actionnet {
namespace {

constexpr uint32_t prime1 = 2'654'435'761;
constexpr uint32_t prime2 = 2'246'822'519;
constexpr uint32_t prime3 = 3'266'489'917;
constexpr uint32_t prime4 = 668'265'263;
constexpr uint32_t prime5 = 374'761'393;

uint32_t word_at(std::span<const uint8_t> bytes, size_t at) {
  return uint32_t{bytes[at]} | uint32_t{bytes[at + 1]} << 8 | uint32_t{bytes[at + 2]} << 16 |
         uint32_t{bytes[at + 3]} << 24;
}

uint32_t hash_stripes(std::span<const uint8_t> bytes, uint32_t seed) {
  std::array<uint32_t, 4> lanes{seed + prime1 + prime2, seed + prime2, seed, seed - prime1};
  for (size_t at = 0; at < bytes.size(); at += 16) {
    for (size_t i = 0; i < 4; ++i) {
      lanes[i] = std::rotl(lanes[i] + word_at(bytes, at + 4 * i) * prime2, 13) * prime1;
    }
  }
  return std::rotl(lanes[0], 1) + std::rotl(lanes[1], 7) + std::rotl(lanes[2], 12) +
         std::rotl(lanes[3], 18);
}

}  // namespace

uint32_t xxhash32(std::span<const uint8_t> bytes, uint32_t seed) {
  size_t at = bytes.size() / 16 * 16;
  uint32_t hash = at > 0 ? hash_stripes(bytes.first(at), seed) : seed + prime5;
  hash += static_cast<uint32_t>(bytes.size());
  for (; at + 4 <= bytes.size(); at += 4) {
    hash = std::rotl(hash + word_at(bytes, at) * prime3, 17) * prime4;
  }
  for (; at < bytes.size(); ++at) hash = std::rotl(hash + bytes[at] * prime5, 11) * prime1;
  hash = (hash ^ hash >> 15) * prime2;
  hash = (hash ^ hash >> 13) * prime3;
  return hash ^ hash >> 16;
}

}  // namespace actionnet
