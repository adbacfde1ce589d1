// [rooms.rounds] Who is in a room's match, and on which level.

#include <utility>

#include "actionnet/internal/world/solver.hpp"
#include "room_impl.hpp"

namespace actionnet {

bool Room::Impl::announce(uint32_t number, int32_t level, int32_t delay_ticks) {
  if (next_round_) return false;
  next_round_ = {number, level, tick_after(tick_, std::max(delay_ticks, 2))};
  post(Identity::everyone, *next_round_);
  return true;
}

bool Room::Impl::should_play(const Member& member, Tick tick) const {
  const Record& record = records_.find(member.identity)->second;
  if (member.is_playing) return true;
  if (member.seat == Seat::none || !record.has_roster || record.dismissal) return false;
  if (!room_.options.has_lobby) return true;
  if (next_round_ && next_round_->tick == tick) return next_round_->number != 0;
  return round_.number != 0 && room_.options.admits_late;
}

void Room::Impl::change_level(Authority& server) {
  for (const auto& [name, body] : std::exchange(kept_bodies_, {})) {
    stow(room_.vault, {{}, name}, game_.inventories(), server, body);
  }
  for (const Solver* solver : game_.schema().solvers) solver->clear_level(server);
  const bool has_built = build_level(server, round_.level);
  if (round_.level == 0 && !has_built) restore_first_level(server);
}

// False if the logic has built nothing.
bool Room::Impl::build_level(Authority& server, int32_t level) {
  const BodyId next_id = server.state().world.next_id;
  const SolverSections sections = server.state().sections;
  logic_->build_level(room_, server, level);
  return server.state().world.next_id != next_id || server.state().sections != sections;
}

void Room::Impl::remember_first_level(const State& state) {
  if (!first_state_) first_state_ = state;
}

// Level 0 is the first state, so a game need not know how to build it again.
void Room::Impl::restore_first_level(Authority& server) const {
  for (const Solver* solver : game_.schema().solvers) {
    solver->restore_level(game_.schema(), *first_state_, server);
  }
}

// Each member makes other choices, and a round begins at once: the second on level 1, and the third
// on level 0 again. A game that builds nothing for level 1 has no levels, and stays where it is.
void Room::Impl::begin_trial_round(Authority& server, uint32_t trial) {
  const std::vector<ChoiceDef>& choices = game_.schema().choices;
  for (const Member& member : roster_) {
    change(member.identity, [&](Member& changed) {
      for (size_t i = 0; i < choices.size(); ++i) {
        changed.choices[i] =
            static_cast<uint8_t>((raw(member.seat) + trial + i) % choices[i].options);
      }
    });
  }
  int32_t level = trial == 2 && was_level_tried_ ? 0 : round_.level;
  if (trial == 1 && level == 0) {
    was_level_tried_ = build_level(server, 1);
    level = was_level_tried_ ? 1 : 0;
  }
  next_round_ = {round_.number + 1, level, tick_};
}

void Room::Impl::set_choices(Authority& server, const Member& member) const {
  for (size_t i = 0; i < member.choices.size(); ++i) {
    const PlayerVariable variable{game_.schema().choices[i].variable};
    if (server.get(variable, member.seat) != member.choices[i]) {
      server.set(variable, member.seat, member.choices[i]);
    }
  }
}

// With no server to seat them, players come and go by the frames alone.
void Room::Impl::enter_new_players(Authority& server) {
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
    logic_->entered(room_, server, member);
    unpack(room_.vault, key_of(member.identity), game_.inventories(), server, player.body);
  }
}

void Room::Impl::begin_tick(Authority& server) {
  const bool begins = next_round_ && ticks_between(next_round_->tick, tick_) >= 0;
  if (begins && std::exchange(round_, *next_round_).level != next_round_->level) {
    change_level(server);
  }
  if (begins) next_round_.reset();
  enter_new_players(server);
  if (!begins || round_.number == 0) return;
  for (const Member& member : roster_) {
    if (member.is_playing) set_choices(server, member);
  }
  logic_->begin_round(room_, server);
}

// The logic hears of them all first, since it may hand one's items to another.
void Room::Impl::retire(Authority& server, const std::vector<Member>& members) {
  const auto is_in = [&](const Member& member) {
    return member.is_playing && server.player(member.seat) != nullptr;
  };
  for (const Member& member : members) {
    if (is_in(member)) logic_->retiring(room_, server, member);
  }
  for (const Member& member : members) {
    if (is_in(member)) store_player_items(server, member.seat);
  }
}

void Room::Impl::end_tick(Authority& server) {
  if (!room_.options.has_lobby || !next_round_ || next_round_->number != 0 ||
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

const Round& Room::round() const { return impl_->round_; }
const std::optional<Round>& Room::next_round() const { return impl_->next_round_; }

bool Room::start_round(int32_t level, int32_t delay_ticks) {
  return impl_->announce(round().number + 1, level, delay_ticks);
}
bool Room::return_to_lobby(int32_t delay_ticks) {
  return impl_->announce(0, round().level, delay_ticks);
}

void Room::on_sync_test_stage(uint32_t stage) { impl_->trial_ = stage; }

}  // namespace actionnet
