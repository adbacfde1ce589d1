#include "table.hpp"

#include <fmt/format.h>

#include <ostream>

namespace actionnet::bench {
namespace {

double microseconds_of(const benchmark::BenchmarkReporter::Run& run) {
  return run.counters.at("us").value;
}

}  // namespace

bool Table::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration || !run.counters.contains("us")) continue;
    Run& best = best_.emplace(run.family_index, run).first->second;
    if (microseconds_of(run) < microseconds_of(best)) best = run;
  }
  GetErrorStream() << '.' << std::flush;
}

void Table::Finalize() {
  constexpr std::string_view row = "{:<26}{:<11}{:>11}{:>13}{:>12}{:>10}{:>10}{:>12}\n";
  GetErrorStream() << '\n';
  GetOutputStream() << fmt::format(row, "", "engine", "µs", "÷ reference", "overlap px", "drift px",
                                   "energy %", "bytes/body");
  std::map<std::string, double> reference_us;
  std::string last_task;
  for (const auto& [index, run] : best_) {
    const std::string& name = run.run_name.function_name;
    const std::string task = name.substr(0, name.rfind('/'));
    const std::string engine = name.substr(task.size() + 1);
    const double us = microseconds_of(run);
    if (engine == "reference") reference_us[task] = us;
    const auto figure = [&counters = run.counters](const char* counter) {
      return counters.contains(counter) ? fmt::format("{:.2f}", counters.at(counter).value) : "";
    };
    const bool has_ratio = engine != "reference" && reference_us.contains(task);
    GetOutputStream() << fmt::format(
        row, task == last_task ? "" : task, engine, fmt::format("{:.2f}", us),
        has_ratio ? fmt::format("{:.2f}", us / reference_us[task]) : "", figure("overlap_px"),
        figure("drift_px"), figure("energy_percent"),
        task.starts_with("step/") ? fmt::format("{:.0f}", run.counters.at("bytes_per_body").value)
                                  : "");
    last_task = task;
  }
}

}  // namespace actionnet::bench
