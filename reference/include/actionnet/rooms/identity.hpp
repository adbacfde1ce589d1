#pragma once

// [rooms.join] Who is who.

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

/// It lasts from match to match, as an account's number does. A client only claims it, so a game
/// that trusts it checks a ticket.
enum class Identity : uint64_t { server = 0, everyone = UINT64_MAX };

/// For a bot or a guest.
constexpr Identity identity_of_seat(Seat seat) { return Identity{UINT64_MAX - raw(seat)}; }
constexpr bool is_reserved(Identity identity) {
  return identity >= identity_of_seat(Seat{limits::players});
}

/// The secret with which a member comes back. All 0 is none.
struct Token {
  uint64_t first = 0;
  uint64_t second = 0;

  /// It takes as long wherever they differ.
  friend bool operator==(const Token& a, const Token& b) {
    return ((a.first ^ b.first) | (a.second ^ b.second)) == 0;
  }
  static constexpr auto fields() {
    return field_list(Field{"first", &Token::first}, Field{"second", &Token::second});
  }
};

/// [rooms.roster] What everyone knows of each.
struct Member {
  Identity identity{};
  std::string display_name;  ///< A stranger's text.
  Seat seat{};               ///< None for a spectator.
  bool is_playing = false;   ///< Its player is in the state.
  bool is_away = false;      ///< It has dropped, and may come back.
  bool is_ready = false;
  bool is_bot = false;  ///< Or a guest.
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
