#pragma once

#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/world/input.hpp"
#include "fuzzer/draws.hpp"

namespace actionnet::kit {

/// Of any kind. Most decode, and the rest have a field out of its range.
Bytes any_packet(Dice& dice);
Bytes any_room_packet(Dice& dice);
Bytes any_letter(Dice& dice);

/// Clean, for that layout.
Input any_input(Dice& dice, const Schema& layout);

/// What a client knows of its server.
struct Bearings {
  Layout layout;
  uint32_t schema = 0;
  uint32_t challenge = 0;
  Tick tick{};  ///< The latest that it has heard of.
  uint16_t sequence = 0;
};

/// One that a client might send, with its numbers near what the server expects, and now and then
/// just past them.
Bytes likely_client_packet(Dice& dice, Bearings& bearings);

}  // namespace actionnet::kit
