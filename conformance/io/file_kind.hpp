#pragma once

// What kind of file is at a path, so that an output replaces only its own kind. The Godot addon
// compiles this too, so nothing here throws.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "actionnet/base/error.hpp"

namespace actionnet::kit {

enum class FileKind : uint8_t {
  nothing,  ///< No file, an empty one, a pipe or a device: writing there destroys nothing.
  folder,
  json_report,
  junit_report,
  report_page,
  table_page,
  netsim_page,
  replay_page,
  requests,
  answers,
  failure_list,
  vector,
  replay,
  inventories,
  packets,
  other,
};

/// The first line of a list that `--save-failures` begins.
inline constexpr std::string_view failure_list_heading =
    "# Cases that are expected not to pass. One that does pass fails the run.";

/// By its first bytes, not by its name. Links are followed.
FileKind kind_of_file(const std::filesystem::path& path);

/// The usual one, such as ".json"; empty for a folder.
std::string_view extension_of(FileKind kind);

/// Refuses to let a file of that kind be written at `path` if another kind is there, if the name is
/// another kind's, or if a running program is writing there. It changes nothing.
[[nodiscard]] Refusal check_output(const std::filesystem::path& path, FileKind kind);

/// In lower case.
std::string extension_in(const std::filesystem::path& path);

}  // namespace actionnet::kit
