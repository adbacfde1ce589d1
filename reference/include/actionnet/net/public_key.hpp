#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// Identifies one side of an encrypted connection. It is not secret.
struct PublicKey {
  std::array<uint8_t, 32> bytes{};

  friend bool operator==(const PublicKey&, const PublicKey&) = default;
};

/// 64 hex digits.
std::string to_string(const PublicKey& key);
/// The reverse. It accepts either case, and white space around the digits.
Result<PublicKey> parse_public_key(std::string_view text);

}  // namespace actionnet
