#pragma once

#include <cstddef>

namespace actionnet::testing {

/// How many times this program has called operator new.
size_t allocations_so_far();

size_t allocations_in(auto work) {
  const size_t before = allocations_so_far();
  work();
  return allocations_so_far() - before;
}

}  // namespace actionnet::testing
