// [rooms.packets] Plain text.

#include "actionnet/world/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace actionnet {
namespace {

// In bytes; 0 unless the text begins with a plain character.
size_t size_of_first_character(std::string_view text) {
  constexpr std::array<uint32_t, 5> least_code{32, 0, 160, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto ones = static_cast<size_t>(std::countl_one(lead));
  if (ones == 1 || ones > 4 || ones > text.size()) return 0;
  uint32_t code = lead & (0x7F >> ones);
  for (size_t i = 1; i < ones; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < least_code[ones] || code == 127 || is_surrogate || code > 0x10FFFF) return 0;
  return std::max<size_t>(ones, 1);
}

// Unicode's Bidi_Control characters, and its line and paragraph separators.
bool changes_layout(std::string_view character) {
  constexpr std::array<std::string_view, 14> all{
      "\xD8\x9C",     "\xE2\x80\x8E", "\xE2\x80\x8F", "\xE2\x80\xA8", "\xE2\x80\xA9",
      "\xE2\x80\xAA", "\xE2\x80\xAB", "\xE2\x80\xAC", "\xE2\x80\xAD", "\xE2\x80\xAE",
      "\xE2\x81\xA6", "\xE2\x81\xA7", "\xE2\x81\xA8", "\xE2\x81\xA9"};
  return character.size() > 1 && std::find(all.begin(), all.end(), character) != all.end();
}

}  // namespace

bool is_plain(std::string_view text) {
  while (!text.empty()) {
    const size_t size = size_of_first_character(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::string made_plain(std::string_view text, size_t most_bytes) {
  std::string plain;
  while (!text.empty()) {
    const size_t size = size_of_first_character(text);
    const std::string_view character = size > 0 ? text.substr(0, size) : " ";
    if (plain.size() + character.size() > most_bytes) break;
    plain += character;
    text.remove_prefix(character.size());
  }
  return plain;
}

std::string made_printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const size_t size = size_of_first_character(text);
    const bool is_c1_control = size == 0 && text >= "\xC2\x80" && text < "\xC2\xA0";
    const std::string_view character =
        text.substr(0, is_c1_control ? 2 : std::max<size_t>(size, 1));
    printable += size == 0 || changes_layout(character) ? "?" : character;
    text.remove_prefix(character.size());
  }
  return printable;
}

}  // namespace actionnet
