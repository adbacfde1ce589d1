#pragma once

// Runs the reference with its trace switched on.

#include <functional>
#include <string_view>

#include "runner/trace/trace_line.hpp"

namespace actionnet::kit {

using TraceReader = std::function<void(const TraceLine&)>;

/// Calls `run`, which has the reference perform the operation `op`, and passes each line to `read`
/// as it is made. Only this thread is traced. A world is traced only if every request that has
/// stepped or queried it was, since it keeps the code path that it first used.
void with_trace(std::string_view op, const TraceReader& read, const std::function<void()>& run);

}  // namespace actionnet::kit
