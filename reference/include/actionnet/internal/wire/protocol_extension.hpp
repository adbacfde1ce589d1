#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace actionnet {

/// [wire.hello] An optional part of the protocol. Its packets are sent only if the `welcome` has
/// its bit.
struct ProtocolExtension {
  static constexpr uint8_t first_free_kind = 15;

  std::string_view name;
  uint32_t bit = 0;  ///< In `features`, as a mask.
  /// The kinds of its packets, both included; or 0 if it has none.
  uint8_t first_kind = 0;
  uint8_t last_kind = 0;

  constexpr bool has_packet(std::span<const uint8_t> bytes) const {
    return !bytes.empty() && first_kind != 0 && bytes[0] >= first_kind && bytes[0] <= last_kind;
  }
};

/// With it `state` replication sends frames too, for the client to check its rules against.
inline constexpr ProtocolExtension rule_check_extension{"rule check", 2};

/// [shapes.revision] The schema hash is the same in every revision, so a client says that it has
/// this one.
inline constexpr ProtocolExtension second_revision_extension{"revision 2", 8};

}  // namespace actionnet
