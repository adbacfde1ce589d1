#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "actionnet/world/world_manager.hpp"

namespace actionnet {

/// The server's side of a game, with no network: the true state, the game's logic, and any bots.
class Match {
 public:
  /// `state` must fit the game, which must outlive this. `secret_seed` is for the server's logic
  /// and the bots; clients can foresee the logic's draws if they can guess it, or if it is the
  /// state's seed.
  Match(const Game& game, State state, uint64_t secret_seed);
  Match(const Game&& game, State state, uint64_t secret_seed) = delete;

  const WorldManager& world() const { return world_; }
  const State& state() const { return world_.state(); }
  /// Null if the game has none.
  LogicHandler* logic() const { return logic_.get(); }

  /// The game's bot takes the seat on the next tick, joining if it is free, and plays until it
  /// leaves.
  /// It is refused if the game has no such seat.
  Refusal add_bot(Seat seat);

  /// [games.logic] Plays one tick. An input in `given` overrides a bot's.
  TickReport play(const Frame& given = {});

  /// The whole of the last tick: what was given, and what the bots and the logic added. This is
  /// what to record and to send.
  const Frame& frame() const { return frame_; }

 private:
  struct SeatedBot {
    Seat seat;
    std::unique_ptr<Bot> bot;
    bool has_played = false;
  };

  void add_bot_inputs();

  WorldManager world_;
  uint64_t secret_seed_;
  Random secret_;
  std::unique_ptr<LogicHandler> logic_;
  std::vector<SeatedBot> bots_;
  Frame frame_;
};

}  // namespace actionnet
