#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// [wire.packet] Appends a packet, which must pass `check_packet`.
void write_packet(Bytes& out, const Packet& packet);
Bytes encode_packet(const Packet& packet);

/// [wire.decoding] Its payload points into `bytes`. It encodes back to the same bytes.
Result<Packet> decode_packet(std::span<const uint8_t> bytes);
Result<Packet> decode_packet(const Bytes&& bytes) = delete;

/// [wire.decoding] The ranges of its fields.
[[nodiscard]] Refusal check_packet(const Packet& packet);

/// [net.misbehaviour] By the senders in [wire.packet].
bool may_come_from_client(const Packet& packet);
/// [net.ending]
bool may_come_from_server(const Packet& packet);

/// `text` as a goodbye can carry it: control characters become spaces, and it is cut to 255 bytes,
/// between two characters.
std::string fit_for_goodbye(std::string_view text);

}  // namespace actionnet
