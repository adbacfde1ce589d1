#pragma once

#include <map>
#include <string>
#include <vector>

namespace actionnet::bench {

/// One engine's best repetition of a task.
struct Measurement {
  std::string engine;
  double microseconds = 0;
  std::map<std::string, double> counters;
};

struct Task {
  std::string name;  ///< Such as "step/pile".
  std::vector<Measurement> engines;

  /// Null if the reference was not run.
  const Measurement* reference() const {
    return engines.front().engine == "reference" ? &engines.front() : nullptr;
  }
};

std::string table_of(const std::vector<Task>& tasks);

/// As SVG: how many times as long each peer's step takes as the reference's.
std::string chart_of(const std::vector<Task>& tasks);

}  // namespace actionnet::bench
