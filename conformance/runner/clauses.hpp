#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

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
size_t layer_rank(std::string_view name);

struct Clause {
  std::string id;
  std::string title;
  std::string text;  ///< Markdown.
  std::string file;
};

/// Every clause of the specification, in reading order.
const std::vector<Clause>& all_clauses();

/// Null if there is none.
const Clause* find_clause(std::string_view id);

}  // namespace actionnet::kit
