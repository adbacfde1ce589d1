#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace actionnet::bench {

/// Prints one table at the end: for each benchmark, named "task/scene/engine", its best repetition,
/// and how many times as long that took as the reference's.
class Table : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  std::map<int64_t, Run> best_;  // In the order of registration.
};

}  // namespace actionnet::bench
