#include "io/outputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "actionnet/transport/file_lock.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const Output& output, std::string_view cause) {
  throw InputError(printable(fmt::format("{} {}: {}", output.flag, output.path, cause), 1000));
}

void check_writable(const Output& output) {
  const fs::path target = resolved_path(output.path);
  if (fs::is_regular_file(target) && output.kind == FileKind::folder) {
    refuse(output, "this is not a folder");
  }
  if (fs::is_regular_file(target) && access(target.c_str(), W_OK) != 0) {
    refuse(output, "cannot write it: the file is read-only");
  }
  fs::path folder = output.kind == FileKind::folder ? target : target.parent_path();
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || (!output.is_rare && access(folder.c_str(), W_OK) != 0)) {
    refuse(output, fmt::format("cannot write it: {} is not a folder that can be written to",
                               folder.string()));
  }
}

bool is_a_verdict(FileKind kind) {
  using enum FileKind;
  constexpr std::array verdicts{json_report, junit_report, report_page, table_page,
                                netsim_page, replay_page,  requests};
  return std::find(verdicts.begin(), verdicts.end(), kind) != verdicts.end();
}

}  // namespace

void check_outputs(const CommandFiles& files) {
  std::set<fs::path> taken;
  for (const std::string& input : files.inputs) taken.insert(resolved_path(input));
  for (const Output& output : files.outputs) {
    if (output.path.empty() || fs::is_other(output.path)) continue;
    if (output.path.starts_with('-')) refuse(output, "a file's name must follow the flag");
    const bool is_taken = !taken.insert(resolved_path(output.path)).second;
    if (!output.is_updated) {
      if (output.kind != FileKind::folder && is_taken) {
        refuse(output, "this file is also an input or another output; choose another name");
      }
      if (const Refusal refusal = check_output(output.path, output.kind)) {
        throw InputError(printable(output.flag + " " + refusal->message, 1000));
      }
    }
    check_writable(output);
  }
}

void remove_old_verdicts(const std::vector<Output>& outputs) {
  for (const Output& output : outputs) {
    if (!is_a_verdict(output.kind) || kind_of_file(output.path) != output.kind) continue;
    if (fs::is_symlink(output.path)) {
      fs::resize_file(output.path, 0);
    } else {
      fs::remove(output.path);
    }
  }
}

}  // namespace actionnet::kit
