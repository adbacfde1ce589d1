#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "actionnet/rooms/identity.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

/// [rooms.rounds]
struct Round {
  uint32_t number = 0;  ///< 0 is the lobby.
  int32_t level = 0;
  Tick tick{};  ///< The tick on which the round begins.

  friend bool operator==(const Round&, const Round&) = default;
  static constexpr uint8_t kind = 4;
  static constexpr std::string_view name = "round";
  static constexpr auto fields() {
    return field_list(Field{"number", &Round::number}, Field{"level", &Round::level},
                      Field{"tick", &Round::tick});
  }
};

/// [rooms.roster] A room's members, sorted by identity. A pointer to a member is valid until any
/// member is added or removed.
class Roster {
 public:
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }
  size_t size() const { return members_.size(); }

  const Member* find(Identity identity) const {
    const auto found = place_of(identity);
    return found != end() && found->identity == identity ? &*found : nullptr;
  }
  /// Null if no member has the seat.
  const Member* at(Seat seat) const {
    const auto found =
        std::find_if(begin(), end(), [seat](const Member& one) { return one.seat == seat; });
    return seat != Seat::none && found != end() ? &*found : nullptr;
  }
  /// Counts the members who have a seat and are not away.
  int32_t present_players() const {
    return count([](const Member& one) { return one.seat != Seat::none && !one.is_away; });
  }
  /// [rooms.join]
  int32_t spectators() const {
    return count([](const Member& one) { return one.seat == Seat::none; });
  }
  /// Counts only present players.
  int32_t ready_players() const {
    return count(
        [](const Member& one) { return one.seat != Seat::none && !one.is_away && one.is_ready; });
  }
  bool is_everyone_ready() const { return ready_players() == present_players(); }

  /// Adds `member`, or replaces the member with the same identity. Returns false if nothing
  /// changed.
  bool put(const Member& member) {
    const Member* old = find(member.identity);
    if (old != nullptr && *old == member) return false;
    if (old != nullptr) members_[old - members_.data()] = member;
    if (old == nullptr) members_.insert(place_of(member.identity), member);
    return true;
  }
  void remove(Identity identity) {
    if (find(identity) != nullptr) members_.erase(place_of(identity));
  }

 private:
  std::vector<Member>::const_iterator place_of(Identity identity) const {
    return std::partition_point(begin(), end(),
                                [identity](const Member& one) { return one.identity < identity; });
  }
  int32_t count(auto is_counted) const {
    return static_cast<int32_t>(std::count_if(begin(), end(), is_counted));
  }

  std::vector<Member> members_;
};

}  // namespace actionnet
