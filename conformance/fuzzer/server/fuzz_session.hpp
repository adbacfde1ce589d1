#pragma once

// What `fuzz server` sends on one connection, and the file that keeps it.

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "adapter/json.hpp"
#include "fuzzer/random/random_packets.hpp"

namespace actionnet::kit {

/// How far a connection has come, as the server sees it.
enum class PeerStage : uint8_t { unknown, pending, loading, playing, dropped };
constexpr std::array<std::string_view, 5> names_of(PeerStage /*tag*/) {
  return {"unknown", "pending", "loading", "playing", "dropped"};
}

enum class PacketFault : uint8_t { malformed, truncated, oversized, replayed, out_of_order };
constexpr std::array<std::string_view, 5> names_of(PacketFault /*tag*/) {
  return {"malformed", "truncated", "oversized", "replayed", "out_of_order"};
}

struct BadPacket {
  int32_t after_us = 0;  ///< Since the handshake ended.
  PacketFault kind{};
  Tick tick{};  ///< The server's, as far as the sender knew.
  Hex bytes;

  static constexpr auto fields() {
    return field_list(Field{"after_us", &BadPacket::after_us}, Field{"kind", &BadPacket::kind},
                      Field{"tick", &BadPacket::tick}, Field{"bytes", &BadPacket::bytes});
  }
};

/// It shakes hands properly as far as its `stage`, and then sends its packets.
struct FuzzSession {
  int64_t at_us = 0;
  PeerStage stage{};
  bool offers_rooms = false;
  bool says_goodbye = true;
  uint32_t challenge = 0;
  std::vector<BadPacket> packets;

  static constexpr auto fields() {
    return field_list(
        Field{"at_us", &FuzzSession::at_us}, Field{"stage", &FuzzSession::stage},
        Field{"rooms", &FuzzSession::offers_rooms}, Field{"goodbye", &FuzzSession::says_goodbye},
        Field{"challenge", &FuzzSession::challenge}, Field{"packets", &FuzzSession::packets});
  }
};

/// What a connection has to go on.
struct SessionContext {
  ServerFacts server_facts;
  bool is_in_room = false;
  uint32_t stream_offset = 0;
};

/// `earlier` has packets to send again: its own, other connections' and the server's.
BadPacket any_bad_packet(Rng& rng, SessionContext& context, const std::vector<Bytes>& earlier);

/// Its challenge and its ticks become what they would have been on this connection.
Bytes brought_up_to_date(const BadPacket& packet, uint32_t old_challenge, const ServerFacts& now);

std::string format_fuzz_sessions(const std::vector<FuzzSession>& sessions);
/// Throws InputError.
std::vector<FuzzSession> read_fuzz_sessions(const std::filesystem::path& path);

}  // namespace actionnet::kit
