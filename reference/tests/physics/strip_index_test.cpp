#include "actionnet/internal/physics/strip_index.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/base/radix_sort.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

// Tiny and large, in clumps from one end of the world to the other, and often exactly touching.
Bounds any_bounds(Rng& rng, int32_t spread, int32_t grain) {
  const Vec2 clump{rng.pick({-spread, 0, spread}), rng.pick({-spread, 0, spread})};
  const Vec2 low = clump + Vec2{grain * rng.between(-20, 20), grain * rng.between(-20, 20)};
  const int32_t most = rng.one_in(10) ? 40 : 4;
  return {low, low + Vec2{grain * rng.between(0, most), grain * rng.between(0, most)}};
}

RC_GTEST_PROP(StripIndex, FindsEachOverlapExactlyOnce, (uint64_t seed)) {
  Rng rng(seed);
  const int32_t spread = rng.pick({0, 100'000, limits::position});
  const int32_t grain = rng.pick({1, 1000, 1024, 40'000});
  StripIndex index;
  std::vector<Bounds> all(rng.pick({0, 1, 9, 60, 300}));
  for (uint32_t i = 0; i < all.size(); ++i) index.add(all[i] = any_bounds(rng, spread, grain), i);
  index.build();

  std::vector<std::pair<uint32_t, uint32_t>> expected;
  std::vector<std::pair<uint32_t, uint32_t>> found;
  const Bounds probe = any_bounds(rng, rng.pick({spread, limits::position}), grain);
  for (uint32_t i = 0; i < all.size(); ++i) {
    for (uint32_t k = i + 1; k < all.size(); ++k) {
      if (overlap(all[i], all[k])) expected.emplace_back(i, k);
    }
    if (overlap(all[i], probe)) expected.emplace_back(i, UINT32_MAX);
  }
  index.each_pair(
      [&](uint32_t a, uint32_t b) { found.emplace_back(std::min(a, b), std::max(a, b)); });
  index.each_overlapping(probe, [&](uint32_t i) { found.emplace_back(i, UINT32_MAX); });
  std::sort(found.begin(), found.end());
  RC_ASSERT(found == expected);
}

// Both code paths use it, so their agreement would not show a fault in it.
TEST(RadixSort, IsStableAtEverySizeAndWidth) {
  Rng rng(1);
  for (const size_t size : {0, 1, 50, 5000, 40'000}) {
    for (const int bits : {0, 5, 13, 19, 32}) {
      std::vector<std::pair<uint32_t, size_t>> items;
      for (size_t i = 0; i < size; ++i) {
        items.emplace_back(static_cast<uint32_t>(uint64_t{raw(rng.angle())} >> (32 - bits)), i);
      }
      auto expected = items;
      std::sort(expected.begin(), expected.end());
      decltype(items) spare;
      radix_sort(items, spare, bits, [](const auto& item) { return item.first; });
      EXPECT_TRUE(items == expected) << size << " of " << bits << " bits";
    }
  }
}

}  // namespace
}  // namespace actionnet::testing
