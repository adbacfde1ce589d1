#pragma once

// Makes untrusted text safe to display.

#include <cstddef>
#include <string>
#include <string_view>

namespace actionnet {

/// [rooms.packets], [rollback.schema] Text is plain if it is well-formed UTF-8 with no control
/// character.
bool is_plain(std::string_view text);
/// Converts what a player typed to plain text of at most `most_bytes` bytes. Anything that is not
/// plain becomes a space.
std::string made_plain(std::string_view text, size_t most_bytes);
/// Converts any text to one line for a log or a label. A question mark replaces anything that is
/// not plain, and each character that ends a line or changes the direction of the surrounding text.
std::string made_printable(std::string_view text);

}  // namespace actionnet
