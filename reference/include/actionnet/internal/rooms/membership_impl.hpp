#pragma once

#include <deque>
#include <vector>

#include "actionnet/internal/rooms/rate_limits.hpp"
#include "actionnet/rooms/membership.hpp"

namespace actionnet {

/// What is behind a Membership. Whatever connects it to the room owns it, and passes letters both
/// ways.
class Membership::Impl {
 public:
  /// The game must outlive this.
  Impl(const RoomGame& game, Profile profile, RoomListeners listeners, Time now);

  /// One that has passed `check_letter`.
  void receive(const Letter& letter);
  /// False for a message that `receive` would ignore.
  bool accepts(const letters::Envelope& envelope) const;
  /// `ghost` is null until there is one.
  void update(const State* ghost, Time now);

  Membership api{*this};  ///< What the game is given.
  std::vector<Letter> outgoing;
  bool is_backed_up = false;

 private:
  friend class Membership;

  bool has_roster() const { return round_.has_value(); }
  Refusal send(MessageId id, const Arguments& values, Identity to);
  Result<uint32_t> request(const Transaction& steps);
  Refusal post(const Letter& letter);
  void take(const auto& /*a client's*/) {}
  void take(const letters::Pass& pass);
  void take(const Member& member);
  void take(const letters::Gone& gone);
  void take(const Round& round);
  void take(const letters::Envelope& envelope);
  void take(const letters::Answers& answers);
  void report_inventories(const State& ghost);
  std::vector<BodyId> changed_inventories(const State& ghost);

  const RoomGame& game_;
  Profile profile_;
  RoomListeners listeners_;
  RateLimits rate_limits_;
  Time now_;
  Roster roster_;
  std::optional<Round> round_;
  std::deque<Round> announced_;
  bool has_returned_ = false;
  uint32_t last_request_ = 0;
  std::deque<std::pair<Tick, ItemAnswer>> held_answers_;
  std::optional<Tick> reported_;
  Values known_items_;
};

}  // namespace actionnet
