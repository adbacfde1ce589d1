#pragma once

// The specification's layers.

#include <array>
#include <cstddef>
#include <string_view>

namespace actionnet::kit {

struct Layer {
  std::string_view name;
  bool core;  ///< A port is held to a core layer whether or not it claims it.
};

/// Lowest first.
inline constexpr std::array<Layer, 9> all_known_layers{{
    {"math", true},
    {"physics", true},
    {"world", true},
    {"rollback", true},
    {"wire", true},
    {"net", true},
    {"games", false},
    {"rooms", false},
    {"tuning", false},
}};

/// The layer's place in that list, or the list's size.
constexpr size_t layer_rank(std::string_view name) {
  size_t rank = 0;
  while (rank < all_known_layers.size() && all_known_layers[rank].name != name) ++rank;
  return rank;
}

}  // namespace actionnet::kit
