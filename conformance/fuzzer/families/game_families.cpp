#include "actionnet/games/soccer.hpp"
#include "actionnet/internal/world/random_input.hpp"
#include "actionnet/world/match.hpp"
#include "fuzzer/families/families.hpp"

namespace actionnet::kit {
namespace {

// Some way into a match of bots.
State match_in_progress(Rng& rng, const Game& game) {
  Match match(game, *start_match(game, any_bits(rng)), 1);
  const int32_t seats = game.schema().max_players;
  for (int left = std::min(rng.between(1, 12), seats); left > 0; --left) {
    static_cast<void>(match.add_bot(static_cast<Seat>(rng.between(1, seats))));
  }
  for (int left = rng.pick({0, 100, 400}); left > 0; --left) match.play();
  return match.state();
}

// Goals and the final whistle would otherwise take minutes. A game of the user's own gets no
// commands, since its rules may count on what only its logic does.
Command hurrying_soccer(Rng& rng, const Soccer& game) {
  if (rng.one_in(2)) {
    return Teleport{Soccer::the_ball, px(rng.pick({20, 1260}), 360) + rng.within(px(20))};
  }
  return SetVariable{raw(rng.pick({game.timer, game.clock})), 0, rng.between(0, 9)};
}

std::vector<Frame> random_play(Rng& rng, const Game& game, std::vector<Player> players) {
  const Schema& schema = game.schema();
  const auto* soccer = dynamic_cast<const Soccer*>(&game);
  std::vector<Frame> frames(80);
  for (Frame& frame : frames) {
    for (Player& player : players) {
      const Input input = next_random_input(player.input, schema, rng.random);
      if (std::exchange(player.input, input) != input) frame.inputs.push_back({player.seat, input});
    }
    if (schema.max_players > 0 && rng.one_in(20)) {
      std::vector<Seat>& seats = rng.one_in(2) ? frame.joins : frame.leaves;
      seats.push_back(static_cast<Seat>(rng.between(1, schema.max_players)));
    }
    if (soccer != nullptr && rng.one_in(25)) {
      frame.commands.push_back(hurrying_soccer(rng, *soccer));
    }
  }
  return frames;
}

void draw_match(Draft& draft) {
  Rng& rng = draft.rng;
  if (draft.games.empty()) return;
  const Game& game = *any_of(rng, draft.games);
  const GameId id = id_of(game.schema());
  const State start = match_in_progress(rng, game);
  const std::vector<Frame> frames = random_play(rng, game, start.players);
  draft.recorder.begin_case("rollback.load", "w", id, Hex{encode_state(start)});
  draft.recorder.step("games.host", "w", Seed{any_bits(rng)});
  draft.fix_steps_so_far();
  draft.recorder.step("games.serve", "w", frames);
  draft.recorder.begin_case("rollback.write_frames", id, frames);
}

}  // namespace

Families game_families() { return {{"games", "match", "games.logic", draw_match}}; }

}  // namespace actionnet::kit
