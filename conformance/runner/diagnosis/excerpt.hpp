#pragma once

// The part of a case that reproduces a failure. A report names it with a few flags of `actionnet
// ask`, however long its requests are.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapter/layers/physics/physics_operations.hpp"
#include "runner/ports/oracle.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

struct Request {
  std::string op;
  Json args;
};

/// Indices count from 0.
struct Excerpt {
  /// The last step. The earlier steps come before it, unless it needs none of them.
  size_t step = 0;
  std::optional<size_t> frame;  ///< The last of that step's frames.
  /// In place of all that comes before the step and the frame, load the state that it leads to.
  bool from_state = false;
  /// In place of all that, this one stage's request, on the world before the step and the frame.
  std::string stage_op;
};

/// How many frames the step runs; 0 if it is of another kind.
size_t count_frames(const Step& step);

/// Whether it takes a world and runs part of a tick, in either revision.
bool is_stage_operation(std::string_view op);

/// The requests of an excerpt that has only a step and a frame.
std::vector<Request> steps_up_to(const Case& tested, const Excerpt& excerpt);

/// The requests, or nothing if the excerpt needs a state that the case or `oracle` cannot give.
std::optional<std::vector<Request>> requests_of(const Case& tested, const Excerpt& excerpt,
                                                Oracle& oracle);

/// Lines for a port, with ids from 1.
std::vector<std::string> request_lines(const std::vector<Request>& requests);

}  // namespace actionnet::kit
