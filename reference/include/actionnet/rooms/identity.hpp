#pragma once

// [rooms.join] Identifies the members of a room.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "actionnet/world/schema.hpp"
#include "actionnet/world/text.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t member_name_bytes = 48;
inline constexpr size_t ticket_bytes = 1024;
}  // namespace limits

/// Stays the same from match to match, like an account number. It belongs to the key that first
/// used it, unless `RoomLogic::admit` vouches for another.
enum class Identity : uint64_t { server = 0, everyone = UINT64_MAX };

/// For a bot or a guest.
constexpr Identity identity_of_seat(Seat seat) { return Identity{UINT64_MAX - raw(seat)}; }
constexpr bool is_reserved(Identity identity) {
  return identity >= identity_of_seat(Seat{limits::players});
}

/// The secret with which a member reconnects. All zeros means no token.
struct Token {
  uint64_t first = 0;
  uint64_t second = 0;

  /// Compares in constant time.
  friend bool operator==(const Token& a, const Token& b) {
    return ((a.first ^ b.first) | (a.second ^ b.second)) == 0;
  }
  static constexpr auto fields() {
    return field_list(Field{"first", &Token::first}, Field{"second", &Token::second});
  }
};

/// [rooms.roster] What every member knows about each member.
struct Member {
  Identity identity{};
  std::string display_name;  ///< Untrusted text.
  Seat seat{};               ///< None for a spectator.
  bool is_playing = false;   ///< The member's player is in the state.
  bool is_away = false;      ///< The member has lost its connection, and may reconnect.
  bool is_ready = false;
  bool is_bot = false;  ///< Also true for a guest.
  ShortList<uint8_t, limits::choices> choices;

  friend bool operator==(const Member&, const Member&) = default;
  static constexpr uint8_t kind = 2;
  static constexpr std::string_view name = "member";
  static constexpr auto fields() {
    return field_list(Field{"identity", &Member::identity}, Field{"name", &Member::display_name},
                      Field{"seat", &Member::seat}, Field{"playing", &Member::is_playing},
                      Field{"away", &Member::is_away}, Field{"ready", &Member::is_ready},
                      Field{"bot", &Member::is_bot}, Field{"choices", &Member::choices});
  }
};

}  // namespace actionnet
