#include "actionnet/math/vector.hpp"

#include <bit>

#include "actionnet/internal/base/trace.hpp"

namespace actionnet {

Direction normalise(Vec2 v) {
  if (v == Vec2{}) return {};
  // A short vector's root has too few bits for a Q20 quotient, so stretch it to 30 bits first.
  const int bits = 64 - std::countl_zero(std::max(magnitude(v.x), magnitude(v.y)));
  const int32_t stretch = 1 << std::max(0, 30 - bits);
  const Vec2 stretched{v.x * stretch, v.y * stretch};
  const int64_t root = length(stretched);
  ACTIONNET_TRACE(note("math.normalise", "v n", stretched, root));
  return {ratio(stretched.x, root), ratio(stretched.y, root)};
}

}  // namespace actionnet
