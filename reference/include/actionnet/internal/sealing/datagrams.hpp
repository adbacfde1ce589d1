#pragma once

// The formats of the sealing layer, and what its two sides tell their user.

#include <array>
#include <functional>
#include <string_view>

#include "actionnet/base/short_list.hpp"
#include "actionnet/internal/sealing/noise.hpp"
#include "actionnet/net/outbox.hpp"

namespace actionnet::sealing {

/// Where a datagram came from, and where a reply goes. Only the carrier knows what the bytes mean.
using Path = ShortList<uint8_t, 40>;

/// Returns 32 bytes that nobody can guess, as `random_secret` does.
using Draw = std::function<Secret()>;

/// [sealing.datagrams] The first byte of each datagram of the handshake.
namespace kinds {
inline constexpr uint8_t initiation = 0xC1;
inline constexpr uint8_t response = 0xC2;
inline constexpr uint8_t retry = 0xC3;
inline constexpr uint8_t finish = 0xC4;
}  // namespace kinds

inline constexpr size_t cookie_bytes = 16;
inline constexpr size_t key_prefix_bytes = 16;  ///< Of the client's ephemeral key, in a retry.
inline constexpr size_t initiation_bytes = 100;
inline constexpr size_t response_bytes = 99;
inline constexpr size_t retry_bytes = 33;
inline constexpr size_t least_finish_bytes = 67;
inline constexpr size_t most_greeting_bytes = 64;
inline constexpr size_t header_bytes = 4;
inline constexpr size_t overhead_bytes = header_bytes + tag_bytes;
inline constexpr uint16_t slot_count = 8192;

using Cookie = std::array<uint8_t, cookie_bytes>;

/// [sealing.control] The first byte of a control message.
namespace controls {
inline constexpr uint8_t close = 1;
inline constexpr uint8_t busy = 2;
inline constexpr uint8_t probe = 3;
inline constexpr uint8_t challenge = 4;
inline constexpr uint8_t answer = 5;
inline constexpr uint8_t first_for_engine = 16;
}  // namespace controls

/// Of a probe, a challenge or an answer, with its type.
inline constexpr size_t path_message_bytes = 9;
inline constexpr int close_copies = 3;

enum class Cause : uint8_t { closed, busy, timed_out, wrong_key, plaintext };
constexpr std::array<std::string_view, 5> names_of(Cause /*tag*/) {
  return {"closed", "busy", "timed_out", "wrong_key", "plaintext"};
}

struct Event {
  enum class Kind : uint8_t { connected, packet, message, moved, ended };

  Kind kind{};
  PeerId peer = PeerId::server;
  ByteSpan bytes;  ///< The greeting, the packet, the message or the new path.
  PublicKey key;   ///< For `connected`, and for the cause `wrong_key`.
  Cause cause{};
};

/// What a side calls while it works. Neither may change that side. A packet's bytes last until
/// the side is next changed, and any others only for the call.
struct Output {
  std::function<void(const Path&, ByteSpan)> send;
  std::function<void(const Event&)> report;
};

/// [sealing.noise]
ByteSpan prologue();

/// [sealing.datagrams] The slot of a `data` datagram; nothing for any other.
std::optional<uint16_t> slot_of(ByteSpan datagram);

/// [sealing.plaintext]
bool is_plaintext_hello(ByteSpan datagram);
Bytes plaintext_goodbye();
/// [sealing.plaintext] Every server that does not seal refuses it.
Bytes unacceptable_hello();

}  // namespace actionnet::sealing
