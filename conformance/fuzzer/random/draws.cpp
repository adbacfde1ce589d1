#include "fuzzer/random/draws.hpp"

#include <algorithm>
#include <bit>

namespace actionnet::kit {
namespace {

int32_t place_in(Rng& rng, const Bytes& bytes) {
  const int32_t last = narrow(std::ssize(bytes)) - 1;
  // Headers come first.
  return rng.between(0, rng.one_in(2) ? std::min(last, 15) : last);
}

void overwrite_number(Rng& rng, Bytes& bytes, size_t at) {
  const size_t width = rng.pick({1, 1, 2, 4});
  const auto number = static_cast<uint64_t>(edgy(rng, INT32_MIN, INT32_MAX));
  for (size_t i = 0; i < width && at + i < bytes.size(); ++i) {
    bytes[at + i] = static_cast<uint8_t>(number >> 8 * i);
  }
}

void mangle_once(Rng& rng, Bytes& bytes) {
  if (bytes.empty()) return bytes.push_back(static_cast<uint8_t>(next_random(rng.random)));
  const int32_t at = place_in(rng, bytes);
  const auto first = bytes.begin() + at;
  const int32_t count = edgy32(rng, 1, narrow(bytes.end() - first));
  switch (rng.between(1, 9)) {
    case 1:
      return bytes.resize(at);
    case 2:
      return bytes.pop_back();
    case 3:
      return write_all(bytes, rng.one_in(2) ? Bytes(1) : any_bytes(rng, rng.between(1, 8)));
    case 4:
      bytes.erase(first, first + count);
      return;
    case 5: {
      const Bytes run(first, first + count);
      bytes.insert(first, run.begin(), run.end());
      return;
    }
    case 6:
      return overwrite_number(rng, bytes, at);
    case 7:
      *first = static_cast<uint8_t>(*first + rng.pick({1, 255}));
      return;
    default:
      *first ^= static_cast<uint8_t>(1 << rng.between(0, 7));
  }
}

}  // namespace

uint64_t any_bits(Rng& rng) {
  const uint64_t high = next_random(rng.random);
  return high << 32 | next_random(rng.random);
}

int64_t edgy(Rng& rng, int64_t low, int64_t high) {
  const int most_bits = std::clamp(64 - std::countl_zero(magnitude(low) | magnitude(high)), 1, 63);
  const int bits = rng.between(1, most_bits);
  int64_t size = 0;
  switch (rng.between(1, 5)) {
    case 1: {
      const int64_t inset = low < high && rng.one_in(3) ? 1 : 0;
      return rng.one_in(2) ? low + inset : high - inset;
    }
    case 2:
      size = rng.pick({0, 0, 1, 1, 2, 3, 4, 7});
      break;
    case 3:
      size = (int64_t{1} << (bits - 1)) + rng.between(-1, 1);
      break;
    case 4:
      size = static_cast<int64_t>(any_bits(rng) >> (64 - bits));
      break;
    default: {
      const uint64_t count = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
      const uint64_t drawn = any_bits(rng);
      return static_cast<int64_t>(static_cast<uint64_t>(low) +
                                  (count == 0 ? drawn : drawn % count));
    }
  }
  return std::clamp(low < 0 && rng.one_in(2) ? -size : size, low, high);
}

Tick any_tick(Rng& rng) {
  const uint32_t wrap = rng.pick({0U, 0U, 1U << 31, 1U << 16, next_random(rng.random)});
  return Tick{wrap - rng.between(0, 60)};
}

Time any_time(Rng& rng) {
  const uint32_t wrap = rng.pick({0U, 0U, 1U << 31, next_random(rng.random)});
  return Time{wrap - rng.between(0, 500'000)};
}

Bytes any_bytes(Rng& rng, size_t count) {
  Bytes bytes(count);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(next_random(rng.random));
  return bytes;
}

std::string any_text(Rng& rng) {
  const size_t least = rng.one_in(4) ? rng.pick({20, 48, 64, 250}) : rng.between(0, 9);
  std::string text;
  while (text.size() < least) {
    text += rng.pick({"a", "Z", "0", " ", "\"", "\\", "<", "~", "\u00EB", "\u20AC", "\U0001F3B2"});
  }
  if (rng.one_in(12)) text += rng.pick({"\n", "\x1F", "\x7F"});
  return text;
}

Bytes mangled(Rng& rng, Bytes bytes) {
  do {
    mangle_once(rng, bytes);
  } while (rng.one_in(4));
  return bytes;
}

std::span<const uint8_t> RandomRecords::rest() {
  const int32_t limit = rng_.pick({1, 8, 32, 83, 1024, 1120, 1150});
  return std::span(pool_).first(
      limit + (limit == 1150 ? rng_.between(0, 10) : rng_.pick({-1, 0, 0, 0, 1})));
}

}  // namespace actionnet::kit
