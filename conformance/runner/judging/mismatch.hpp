#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// The first place where a port's answer is not the expected one.
struct Mismatch {
  std::string path;  ///< Such as "[2].end.linear[0]"; empty for the answer as a whole.
  std::string expected;
  std::string actual;
  std::optional<size_t> element;  ///< The outermost index in the path.
  BodyId body{};                  ///< That the differing part is about, if it names one.
  bool only_order = false;        ///< A list has the right items.
};

/// The order of keys, further keys, and 5.0 for 5 make no difference. With `op`, it also checks the
/// fields that an answer to that operation may omit.
std::optional<Mismatch> first_mismatch(const Answer& expected, const Answer& actual,
                                       std::string_view op = {});

}  // namespace actionnet::kit
