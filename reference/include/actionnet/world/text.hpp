#pragma once

// Text that is safe to show, whoever wrote it.

#include <cstddef>
#include <string>
#include <string_view>

namespace actionnet {

/// [rollback.schema], [rooms.packets] Well-formed UTF-8 with no control character.
bool is_plain(std::string_view text);
/// What a player typed, as plain text of at most so many bytes: anything else becomes a space.
std::string made_plain(std::string_view text, size_t most_bytes);
/// Any text, as one line for a log or a label. A question mark replaces whatever is not plain, and
/// each character that ends a line or changes the direction of the text around it.
std::string made_printable(std::string_view text);

}  // namespace actionnet
