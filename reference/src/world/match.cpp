#include "actionnet/world/match.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

bool lists(const std::vector<Seat>& seats, Seat seat) {
  return std::find(seats.begin(), seats.end(), seat) != seats.end();
}

}  // namespace

Match::Match(const Game& game, State state, uint64_t secret_seed)
    : world_(game, std::move(state)),
      secret_seed_(secret_seed),
      secret_(seeded_random(secret_seed)),
      logic_(game.make_logic()) {}

Refusal Match::add_bot(Seat seat) {
  if (!has_seat(world_.game().schema(), seat)) {
    return Error{ErrorCode::out_of_range, "the game has no seat " + std::to_string(raw(seat))};
  }
  std::erase_if(bots_, [seat](const SeatedBot& seated) { return seated.seat == seat; });
  // Not drawn from `secret_`, so that the logic's draws are the same with bots as without.
  const uint64_t seed = secret_seed_ ^ (uint64_t{raw(seat)} << 56);
  bots_.push_back({seat, world_.game().make_bot(seat, seed)});
  return std::nullopt;
}

void Match::add_bot_inputs() {
  std::erase_if(bots_, [this](const SeatedBot& seated) {
    return seated.has_played && lists(frame_.leaves, seated.seat);
  });
  for (SeatedBot& seated : bots_) {
    const Seat seat = seated.seat;
    const bool is_in_play = find_player(state(), seat) != nullptr && !lists(frame_.leaves, seat);
    const auto is_its = [seat](const SeatInput& given) { return given.seat == seat; };
    if (is_in_play && std::none_of(frame_.inputs.begin(), frame_.inputs.end(), is_its)) {
      frame_.inputs.push_back({seat, seated.bot->think(state())});
    }
    if (!is_in_play && !seated.has_played && !lists(frame_.joins, seat)) {
      frame_.joins.push_back(seat);
    }
    seated.has_played = true;
  }
}

TickReport Match::play(const Frame& given) {
  frame_ = given;
  add_bot_inputs();
  return world_.serve(frame_, logic_.get(), secret_);
}

}  // namespace actionnet
