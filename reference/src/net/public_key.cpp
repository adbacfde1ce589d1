#include "actionnet/net/public_key.hpp"

#include <charconv>

namespace actionnet {

std::string to_string(const PublicKey& key) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : key.bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

Result<PublicKey> parse_public_key(std::string_view text) {
  constexpr std::string_view white_space = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(white_space) + 1);
  if (!text.empty()) text.remove_prefix(text.find_first_not_of(white_space));
  // The text may be a secret key that was pasted by mistake, so the error does not quote it.
  const Error error{ErrorCode::malformed, "a public key is 64 hex digits"};
  PublicKey key;
  if (text.size() != 2 * key.bytes.size()) return error;
  for (size_t i = 0; i < key.bytes.size(); ++i) {
    const char* const first = text.data() + 2 * i;
    if (std::from_chars(first, first + 2, key.bytes[i], 16).ptr != first + 2) return error;
  }
  return key;
}

}  // namespace actionnet
