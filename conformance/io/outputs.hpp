#pragma once

// What is checked and cleared before a command runs, for every file that it may write.

#include <string>
#include <vector>

#include "io/file_kind.hpp"

namespace actionnet::kit {

struct Output {
  std::string flag;
  FileKind kind{};
  std::string path;         ///< Empty if the flag was not given.
  bool is_rare = false;     ///< Most runs write nothing there, so it need not be writable.
  bool is_updated = false;  ///< The command reads and checks it first.
};

struct CommandFiles {
  std::vector<Output> outputs;
  std::vector<std::string> inputs;
};

/// Throws InputError for an output that fails `check_output`, cannot be written, or is also an
/// input or another output. It changes nothing.
void check_outputs(const CommandFiles& files);

/// Removes the reports, pages and requests that an earlier run left at those paths. If this run
/// gets nowhere, CI must not find the last one's verdict and publish that.
void remove_old_verdicts(const std::vector<Output>& outputs);

}  // namespace actionnet::kit
