#include <fmt/format.h>

#include "results.hpp"

namespace actionnet::bench {

std::string table_of(const std::vector<Task>& tasks) {
  constexpr std::string_view row = "{:<26}{:<11}{:>11}{:>13}{:>12}{:>10}{:>10}{:>12}\n";
  std::string table = fmt::format(row, "", "engine", "µs", "÷ reference", "overlap px", "drift px",
                                  "energy %", "bytes/body");
  for (const Task& task : tasks) {
    for (const Measurement& one : task.engines) {
      const auto figure = [&](const char* counter, int decimals = 2) {
        const auto found = one.counters.find(counter);
        return found != one.counters.end() ? fmt::format("{:.{}f}", found->second, decimals) : "";
      };
      const Measurement* reference = task.reference();
      const bool has_ratio = reference != nullptr && reference != &one;
      table += fmt::format(
          row, &one == &task.engines.front() ? task.name : "", one.engine, figure("us"),
          has_ratio ? fmt::format("{:.2f}", one.microseconds / reference->microseconds) : "",
          figure("overlap_px"), figure("drift_px"), figure("energy_percent"),
          task.name.starts_with("step/") ? figure("bytes_per_body", 0) : "");
      if (!one.counters.contains("bodies_seen")) continue;
      table += fmt::format("  A client sees {} bodies and is sent {} B/s; the busiest, {} B/s.\n",
                           figure("bodies_seen", 1), figure("down_bytes_per_s", 0),
                           figure("most_down_bytes_per_s", 0));
    }
  }
  return table;
}

}  // namespace actionnet::bench
