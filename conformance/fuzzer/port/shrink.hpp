#pragma once

#include <functional>

#include "fuzzer/port/script.hpp"

namespace actionnet::kit {

/// A case, which ends at the step where a port goes wrong.
struct Failure {
  Script script;
  FirstFailure first_failure;
  size_t fixed_steps = 1;
  std::string varied_in;  ///< The layer, if it is a variation of a vector.
};

/// The smallest case that it finds which the port fails in the same way. Its effort is bounded by a
/// count and not by time, so that it finds the same one each time, unless `is_cut_short`.
Failure shrunk(Failure failure, PortUnderTest& port, const Games& games,
               const std::function<bool()>& is_cut_short);

}  // namespace actionnet::kit
