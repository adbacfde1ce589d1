#pragma once

#include <vector>

#include "cli/commands/commands.hpp"
#include "runner/diagnosis/excerpt.hpp"

namespace actionnet::kit {

/// What `--case` and the flags that go with it select. Throws InputError and PortError.
std::vector<Request> requests_in_case(const AskOptions& options, Oracle& oracle);

}  // namespace actionnet::kit
