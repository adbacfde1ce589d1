#pragma once

#include <string>
#include <vector>

#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

struct Selection {
  std::vector<std::string> layers;
  /// Each is a case's id, a clause's id, an operation, or else a part of ids, with * and ?.
  std::vector<std::string> filters;
  size_t shard = 1;
  size_t shards = 1;
};

/// Throws InputError for a filter that matches no case of those layers.
std::vector<const Case*> select_cases(const Suite& suite, const Selection& selection);

}  // namespace actionnet::kit
