#pragma once

// Over UDP, a side that does not seal speaks ENet. These few datagrams of ENet's protocol tell its
// player, or ours, about the mismatch. They need no ENet host, so they keep no state, and no reply
// is larger than its request.

#include "actionnet/internal/sealing/primitives.hpp"

namespace actionnet::sealing {

/// A server's reply to a datagram from an ENet client. Empty for any other datagram.
Bytes answer_enet_client(ByteSpan datagram);

/// What a client sends over UDP for a datagram of its sealing layer: an ENet `CONNECT` in place of
/// its plaintext hello, and otherwise the datagram itself.
ByteSpan to_udp_server(ByteSpan datagram);
/// The reverse: a `refusal` in place of a plaintext server's answer to that `CONNECT`.
ByteSpan from_udp_server(ByteSpan datagram);

}  // namespace actionnet::sealing
