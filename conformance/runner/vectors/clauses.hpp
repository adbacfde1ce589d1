#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapter/layers.hpp"

namespace actionnet::kit {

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

/// The clause that has the operation's name, such as `physics.ray-query`. Null if there is none.
const Clause* clause_named_like(std::string op);

}  // namespace actionnet::kit
