#include "matches/report_folder.hpp"

#include <fmt/format.h>

#include "io/files.hpp"

namespace actionnet::kit {

void ReportFolder::save(const DesyncReport& report) {
  constexpr size_t most_reports = 8;  // A faulty game makes one a second for each client.
  ++healed_;
  if (paths_.size() == most_reports) return;
  try {
    const std::filesystem::path path =
        reserve_name(folder_ / fmt::format("tick-{}.replay", raw(report.tick)));
    write_text(path, {reinterpret_cast<const char*>(report.file.data()), report.file.size()});
    paths_.push_back(path.string());
  } catch (const std::runtime_error& problem) {
    failure_ = problem.what();
  }
}

}  // namespace actionnet::kit
