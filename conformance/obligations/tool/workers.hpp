#pragma once

#include <functional>
#include <string>

namespace actionnet::kit {

/// Joins the texts of the jobs from 0 to `count` - 1, in any order. The probes are global, so it
/// uses a process for each core and not a thread. A fault can damage even an isolated run's
/// process; a job that ends its process gives no text, and another process goes on.
std::string joined_output(size_t count, const std::function<std::string(size_t job)>& run_job);

}  // namespace actionnet::kit
