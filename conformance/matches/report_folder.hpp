#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "actionnet/net/client.hpp"

namespace actionnet::kit {

/// Saves the first few desync reports. The folder is made only if there is one.
class ReportFolder {
 public:
  explicit ReportFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// For `ClientListeners::on_desync`. It never throws, and never replaces a file.
  void save(const DesyncReport& report);

  int64_t healed() const { return healed_; }
  const std::vector<std::string>& paths() const { return paths_; }
  /// Why one could not be saved; otherwise empty.
  const std::string& failure() const { return failure_; }

 private:
  std::filesystem::path folder_;
  int64_t healed_ = 0;
  std::vector<std::string> paths_;
  std::string failure_;
};

}  // namespace actionnet::kit
