#pragma once

// Reading and writing whole files. Each throws InputError.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"

namespace actionnet::kit {

inline constexpr size_t megabyte = size_t{1} << 20;
inline constexpr size_t most_file_bytes = 2048 * megabyte;
/// From a pipe or a device, whose size is not known until it has been read.
inline constexpr size_t most_piped_bytes = 64 * megabyte;

/// The file as it is, if it has at most so many bytes.
std::string read_bytes(const std::filesystem::path& path, size_t most = most_file_bytes);

/// UTF-8 with LF line ends, whether the file had a byte-order mark, CRLF or UTF-16.
std::string read_text(const std::filesystem::path& path, size_t most = most_file_bytes);

/// The same text as a stream, which holds little of it in memory. It may keep carriage returns.
std::unique_ptr<std::istream> open_text(const std::filesystem::path& path);

/// Standard input, likewise. Unless it is UTF-16, each byte can be read as soon as it arrives.
std::unique_ptr<std::istream> open_standard_input();

/// Creates the folder if need be. A failure leaves an existing file as it was.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void write_text(const std::filesystem::path& path, std::string_view text);

/// Creates an empty file at `path`, or else at the first free one of "name.2.ext", "name.3.ext" and
/// so on, and gives its name. No two processes are given the same.
std::filesystem::path reserve_name(const std::filesystem::path& path);

/// The files under `folder` that end in `extension`, in any case, sorted. Links are followed, and
/// one that leads nowhere is an error.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::string_view extension);

}  // namespace actionnet::kit
