#pragma once

#include <chrono>
#include <functional>

namespace actionnet::kit {

/// Runs code that may crash, or run or allocate without end, and returns false if it does. All that
/// the code allocates is freed afterwards, so it must keep none of it.
///
/// A process for each run would be safer, but a search makes millions.
bool run_isolated(const std::function<void()>& code, std::chrono::microseconds most_cpu_time);

}  // namespace actionnet::kit
