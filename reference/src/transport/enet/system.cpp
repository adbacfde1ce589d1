#include "actionnet/transport/system.hpp"

#include <chrono>

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/sealing/key_pair.hpp"

namespace actionnet {

int64_t steady_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

uint64_t system_entropy() { return ByteReader(random_secret().bytes).read<uint64_t>(); }

}  // namespace actionnet
