// [rooms.rounds] Who is in a room's match, and on which level.

#include <utility>

#include "actionnet/rooms/room.hpp"

namespace actionnet {

bool Room::announce(uint32_t number, int32_t level, int32_t delay_ticks) {
  if (next_round_) return false;
  next_round_ = {number, level, tick_after(tick_, std::max(delay_ticks, 2))};
  post(Identity::everyone, *next_round_);
  return true;
}

bool Room::should_play(const Member& member, Tick tick) const {
  const Record& record = records_.find(member.identity)->second;
  if (member.is_playing) return true;
  if (member.seat == Seat::none || !record.has_roster || record.dismissal) return false;
  if (!options.has_lobby) return true;
  if (next_round_ && next_round_->tick == tick) return next_round_->number != 0;
  return round_.number != 0 && options.admits_late;
}

void Room::change_level(Authority& server) {
  for (const auto& [name, body] : std::exchange(kept_bodies_, {})) {
    stow(vault, {{}, name}, game_.inventories(), server, body);
  }
  const std::vector<Body> bodies = all_bodies(server.state().world);
  // From the end of each list, so that nothing has to move up.
  for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
    if (body->owner == Seat::none) server.apply(Despawn{body->id});
  }
  logic_->build_level(*this, server, round_.level);
}

void Room::set_choices(Authority& server, const Member& member) const {
  for (size_t i = 0; i < member.choices.size(); ++i) {
    const PlayerVariable variable{game_.schema().choices[i].variable};
    if (server.get(variable, member.seat) != member.choices[i]) {
      server.set(variable, member.seat, member.choices[i]);
    }
  }
}

// With no server to seat them, players come and go by the frames alone.
void Room::greet_entrants(Authority& server) {
  for (const Member& member : roster_) {
    if (member.is_playing && server.player(member.seat) == nullptr) {
      dismiss(member.identity, Reason::left, {});
    }
  }
  for (const Player& player : server.players()) {
    if (roster_.at(player.seat) == nullptr) {
      add({.identity = identity_of_seat(player.seat),
           .seat = player.seat,
           .is_ready = true,
           .is_bot = true},
          true);
    }
    if (roster_.at(player.seat)->is_playing) continue;
    change(roster_.at(player.seat)->identity, [](Member& changed) { changed.is_playing = true; });
    const Member member = *roster_.at(player.seat);  // A copy, since the logic may add a bot.
    set_choices(server, member);
    logic_->entered(*this, server, member);
    unpack(vault, {member.identity}, game_.inventories(), server, player.body);
  }
}

void Room::begin_tick(Authority& server) {
  const bool begins = next_round_ && ticks_between(next_round_->tick, tick_) >= 0;
  if (begins && std::exchange(round_, *next_round_).level != next_round_->level) {
    change_level(server);
  }
  if (begins) next_round_.reset();
  greet_entrants(server);
  if (!begins || round_.number == 0) return;
  for (const Member& member : roster_) {
    if (member.is_playing) set_choices(server, member);
  }
  logic_->begin_round(*this, server);
}

// The logic hears of them all first, since it may hand one's items to another.
void Room::retire(Authority& server, const std::vector<Member>& members) {
  const auto is_in = [&](const Member& member) {
    return member.is_playing && server.player(member.seat) != nullptr;
  };
  for (const Member& member : members) {
    if (is_in(member)) logic_->retiring(*this, server, member);
  }
  for (const Member& member : members) {
    if (is_in(member)) stow_belongings(server, member.seat);
  }
}

void Room::end_tick(Authority& server) {
  if (!options.has_lobby || !next_round_ || next_round_->number != 0 ||
      next_round_->tick != tick_after(tick_)) {
    return;
  }
  retire(server, {roster_.begin(), roster_.end()});
  for (const Member& member : roster_) {
    change(member.identity, [](Member& changed) {
      changed.is_playing = false;
      changed.is_ready = changed.is_bot;
    });
  }
}

}  // namespace actionnet
