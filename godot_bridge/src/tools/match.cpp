#include "actionnet/world/match.hpp"

#include <map>

#include "game/script_game.hpp"
#include "session/replay_buffer.hpp"
#include "tools/tools.hpp"

namespace actionnet::godot {
namespace {

class OfflineMatch : public View {
 public:
  static constexpr const char* class_name = "ActionNetMatch";

  OfflineMatch(const std::shared_ptr<ScriptGame>& game, const State& first, uint64_t secret_seed)
      : View(game->shared_schema(), [this]() -> const State& { return match_.state(); }),
        game_(game),
        match_(*game, first, secret_seed) {}

  bool calls_scripts() const override { return true; }
  bool is_updating() const { return is_playing_; }

  Result<Ref<HeldInput>> join(Seat seat) {
    if (!has_seat(schema(), seat)) return mistake("the game has no such seat");
    if (find_player(state(), seat) == nullptr) next_.joins.push_back(seat);
    return held_[seat] = Ref<HeldInput>::make(game_->shared_schema());
  }

  void leave(Seat seat) {
    next_.leaves.push_back(seat);
    held_.erase(seat);
  }

  Refusal add_bot(Seat seat) { return match_.add_bot(seat); }

  Result<std::vector<EffectNotice>> play(uint32_t ticks) {
    if (std::exchange(is_playing_, true)) return mistake("it was called from a rule or a handler");
    std::vector<EffectNotice> effects;
    for (; ticks > 0; --ticks) {
      for (const auto& [seat, held] : held_) next_.inputs.push_back({seat, held->input});
      for (const Effect& effect : match_.play(std::exchange(next_, {})).effects) {
        effects.push_back({.tick = state().tick, .effect = effect});
      }
      replay_buffer.add(match_.frame(), state());
      game_->report_overcrowding(match_.world());
    }
    is_playing_ = false;
    return effects;
  }

  ReplayBuffer replay_buffer;

 private:
  std::shared_ptr<ScriptGame> game_;
  Match match_;
  std::map<Seat, Ref<HeldInput>> held_;
  Frame next_;
  bool is_playing_ = false;
};

Result<Ref<OfflineMatch>> open_match(const Ref<Declarations>& script, uint64_t seed,
                                     const std::vector<Variant>& handlers) {
  const Result<std::shared_ptr<ScriptGame>> game = ScriptGame::open(script, handlers);
  if (!game) return game.error();
  const Result<State> first = start_match(**game, seed);
  if (!first) return first.error();
  return Ref<OfflineMatch>::make(*game, *first, ~seed);
}

}  // namespace

void describe_match() {
  using Self = OfflineMatch;
  Class<Self, View> match(
      "A game's rules and server logic with no network, as fast as they run. Use it to test them, "
      "and to record bots.");
  match
      .function("open(game, seed, handlers)", "The same seed and inputs give the same match.",
                &open_match, 1, std::vector<Variant>{})
      .method(
          "join(seat)",
          "A player takes it on the next tick, and holds whatever you set in the result.",
          +[](Self& self, Seat seat) { return self.join(seat); })
      .method(
          "add_bot(seat)", "The game's bot takes it on the next tick.",
          +[](Self& self, Seat seat) { return success_unless(self.add_bot(seat)); })
      .method(
          "leave(seat)", "On the next tick.", +[](Self& self, Seat seat) { self.leave(seat); })
      .method(
          "play(ticks)", "Gives their effects.",
          +[](Self& self, uint32_t ticks) { return self.play(ticks); }, 1);
  describe_recording(match);
}

}  // namespace actionnet::godot
