#pragma once

// Text that came from outside.

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "adapter/json.hpp"

namespace actionnet::kit {

/// Bad usage or a bad input file; the message says what to do about it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file that a later release wrote, which must be left alone.
struct LaterVersion : InputError {
  using InputError::InputError;
};

std::vector<std::string_view> lines_of(std::string_view text);
std::string_view trimmed(std::string_view text);

/// One line of valid UTF-8, of about `most` bytes at most, that is safe for a terminal, a log or
/// XML.
std::string printable(std::string_view text, size_t most = 300);
/// The same for each line of a longer text.
std::string printable_lines(std::string_view text, size_t most = SIZE_MAX);

/// JSON for a report, and a line end. It is ASCII, so no name in it can disturb a terminal or a
/// log.
std::string json_text(const Json& json, int indent = -1);

/// For HTML and XML, in text and in attributes.
std::string escaped(std::string_view text);

/// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

/// The candidate that `word` is most likely a slip for, or empty.
std::string_view closest_to(std::string_view word, const std::vector<std::string_view>& candidates);

/// "1 case", "2 cases".
std::string count_of(size_t count, std::string_view noun);

}  // namespace actionnet::kit
