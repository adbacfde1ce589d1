#pragma once

#include <cstdint>

#include "actionnet/base/fields.hpp"

namespace actionnet {

/// The state of a xoshiro128** generator; never all zero. Put each random draw in its own
/// statement, since C++ does not specify the order in which a call's arguments are evaluated.
struct Random {
  uint32_t s0 = 1;
  uint32_t s1 = 0;
  uint32_t s2 = 0;
  uint32_t s3 = 0;

  friend bool operator==(const Random&, const Random&) = default;
  static constexpr auto fields() {
    return field_list(Field{"s0", &Random::s0}, Field{"s1", &Random::s1}, Field{"s2", &Random::s2},
                      Field{"s3", &Random::s3});
  }
};

/// [math.random-seed]
Random seeded_random(uint64_t seed);

/// [math.random-next]
uint32_t next_random(Random& random);

/// [math.random-between] Uniformly distributed from `low` to `high`, inclusive.
int32_t random_between(Random& random, int32_t low, int32_t high);

}  // namespace actionnet
