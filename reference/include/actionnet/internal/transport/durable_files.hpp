#pragma once

// Writing a file so that a crash or a power cut leaves it whole. Part of the target
// actionnet::files.

#include <filesystem>
#include <span>
#include <system_error>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// "PATH: cannot `verb` it: the reason"
Error file_error(const std::filesystem::path& path, const char* verb, std::error_code problem);
/// From `errno`.
std::error_code last_problem();

/// The file then has all of its old contents or all of the new, and keeps its permissions. `path`
/// must not be a link, and nothing else may be writing it.
std::error_code replace_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

/// Creates a file that only its owner can read, unless there is one already. Of several processes
/// that do so at once, one succeeds, and none sees a part of the file. `unique` must differ between
/// them.
std::error_code create_private_file(const std::filesystem::path& path,
                                    std::span<const uint8_t> bytes, uint64_t unique);

}  // namespace actionnet
