#pragma once

#include <optional>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// [links.stamps]
inline constexpr ProtocolExtension links_extension{"links", 4, 19, 19};

/// [links.stamps] What one side tells the other, so that both can measure the link. It goes in
/// front of another packet, or alone.
struct Stamp {
  static constexpr uint8_t kind = 19;
  static constexpr size_t size_bytes = 12;
  static constexpr uint8_t no_report = 255;

  uint16_t number = 0;
  uint16_t heard = 0;           ///< The newest stamp that has arrived from the other side.
  uint8_t held_ms = no_report;  ///< How long ago that arrived.
  uint16_t arrived = 0;   ///< When, by the clock of this stamp's sender, in units of 1024 µs.
  uint32_t received = 0;  ///< The bytes that had arrived by then. It wraps.

  static constexpr auto fields() {
    return field_list(Field{"number", &Stamp::number}, Field{"heard", &Stamp::heard},
                      Field{"held", &Stamp::held_ms}, Field{"arrived", &Stamp::arrived},
                      Field{"received", &Stamp::received});
  }
};

/// [links.stamps] Puts it in front of the packet that begins at `start`.
void insert_stamp(Bytes& out, size_t start, const Stamp& stamp);
/// [links.stamps] Removes it from the front of a packet. Nothing if the packet has none.
std::optional<Stamp> take_stamp(std::span<const uint8_t>& packet);

}  // namespace actionnet
