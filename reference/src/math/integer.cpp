#include "actionnet/math/integer.hpp"

#include <bit>

namespace actionnet {

int64_t isqrt(int64_t value) {
  assert(value >= 0);
  if (value == 0) return 0;
  // Newton's iteration falls monotonically from any guess above the root, and stops at its floor.
  const int bits = 64 - std::countl_zero(static_cast<uint64_t>(value));
  int64_t root = int64_t{1} << ((bits + 1) / 2);
  for (;;) {
    const int64_t next = (root + value / root) / 2;
    if (next >= root) return root;
    root = next;
  }
}

}  // namespace actionnet
