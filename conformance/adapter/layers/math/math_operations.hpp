#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "adapter/adapter.hpp"

namespace actionnet::kit {

struct Domain {
  int64_t low;
  int64_t high;
};

/// An operation of the math layer whose arguments are all integers.
struct MathOperation {
  std::string_view name;
  std::vector<Domain> domains;  ///< One for each argument.
  Answer (*compute)(std::span<const int64_t> args);
};

const std::vector<MathOperation>& math_operations();

}  // namespace actionnet::kit
