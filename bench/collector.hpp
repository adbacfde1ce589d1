#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <vector>

#include "results.hpp"

namespace actionnet::bench {

/// Keeps the best repetition of each benchmark, whose name is "task/scene/engine".
class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  std::vector<Task> tasks() const;

 private:
  std::map<int64_t, Run> best_;  // In the order of registration.
};

}  // namespace actionnet::bench
