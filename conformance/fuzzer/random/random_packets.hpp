#pragma once

#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/world/input.hpp"
#include "fuzzer/random/draws.hpp"

namespace actionnet::kit {

/// Of any kind. Most decode, and the rest have a field out of its range.
Bytes any_packet(Rng& rng);
Bytes any_room_packet(Rng& rng);
Bytes any_letter(Rng& rng);

/// Clean, for that layout.
Input any_input(Rng& rng, const Schema& layout);

/// What a client knows of its server.
struct ServerFacts {
  Layout layout;
  uint32_t schema = 0;
  uint32_t challenge = 0;
  Tick tick{};  ///< The latest that it has heard of.
  uint16_t sequence = 0;
};

/// One that a client might send, with its numbers near what the server expects, and now and then
/// just past them.
Bytes likely_client_packet(Rng& rng, ServerFacts& server_facts);

}  // namespace actionnet::kit
