#pragma once

#include "fuzzer/families/families.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

/// A family for each clause that has cases in `suite`, outside `math`. It takes those cases in
/// turn, and makes each into a fresh one by a small change, which mostly leaves it near the same
/// boundary. The families point into `suite`.
Families varied_families(const Suite& suite);

}  // namespace actionnet::kit
