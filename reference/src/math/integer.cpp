#include "actionnet/math/integer.hpp"

#include <cmath>

namespace actionnet {

int64_t isqrt(int64_t value) {
  assert(value >= 0);
  // Floating point gives only a first guess. The loops end on the exact root whatever that is.
  const auto square = static_cast<uint64_t>(value);
  auto root = static_cast<uint64_t>(static_cast<int64_t>(std::sqrt(static_cast<double>(value))));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return static_cast<int64_t>(root);
}

}  // namespace actionnet
