#include "collector.hpp"

#include <ostream>

namespace actionnet::bench {
namespace {

double microseconds_of(const benchmark::BenchmarkReporter::Run& run) {
  return run.counters.at("us").value;
}

}  // namespace

bool Collector::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  return true;
}

void Collector::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration || !run.counters.contains("us")) continue;
    Run& best = best_.emplace(run.family_index, run).first->second;
    if (microseconds_of(run) < microseconds_of(best)) best = run;
  }
  GetErrorStream() << '.' << std::flush;
}

void Collector::Finalize() { GetErrorStream() << '\n'; }

std::vector<Task> Collector::tasks() const {
  std::vector<Task> tasks;
  for (const auto& [index, run] : best_) {
    const std::string& name = run.run_name.function_name;
    const std::string task = name.substr(0, name.rfind('/'));
    if (tasks.empty() || tasks.back().name != task) tasks.push_back({task});
    Measurement measured{name.substr(task.size() + 1), microseconds_of(run)};
    for (const auto& [counter, count] : run.counters) measured.counters[counter] = count.value;
    tasks.back().engines.push_back(measured);
  }
  return tasks;
}

}  // namespace actionnet::bench
