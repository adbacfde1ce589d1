#pragma once

// Lists that are in the order of `key_of(item)`.

#include <algorithm>
#include <iterator>

namespace actionnet {

/// Where the item with that key is, or would be.
auto place_of_key(auto&& list, const auto& key) {
  return std::partition_point(std::begin(list), std::end(list),
                              [&](const auto& item) { return key_of(item) < key; });
}

/// Null if no item has that key.
auto* find_key(auto&& list, const auto& key) {
  const auto found = place_of_key(list, key);
  return found != std::end(list) && key_of(*found) == key ? &*found : nullptr;
}

}  // namespace actionnet
