#pragma once

// The vector files that the search writes: LAYER/searched/CLAUSE.json, with a group for each case.

#include <set>

#include "obligations/tool/minimise.hpp"

namespace actionnet::kit {

/// Adds the case, and gives its id.
std::string add_searched_case(const std::filesystem::path& vectors, const Witness& witness,
                              const Fault& fault);

/// An id that is not that of a searched case is ignored.
void remove_searched_cases(const std::filesystem::path& vectors, const std::set<std::string>& ids);

}  // namespace actionnet::kit
