#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "actionnet/world/world_manager.hpp"

namespace actionnet {

/// The server's side of a game, without a network: the authoritative state, the game's logic and
/// any bots.
class Match {
 public:
  /// `state` must fit the game (see `check_fit`), and the game must outlive this object.
  /// `secret_seed` seeds the server logic and the bots. Clients can predict the logic's random
  /// numbers if they can guess this seed, or if it equals the state's seed.
  Match(const Game& game, State state, uint64_t secret_seed);
  Match(const Game&& game, State state, uint64_t secret_seed) = delete;

  const WorldManager& world() const { return world_; }
  const State& state() const { return world_.state(); }
  /// Null if the game has no logic.
  LogicHandler* logic() const { return logic_.get(); }

  /// The game's bot takes over the seat on the next tick, joining if the seat is free. It plays
  /// until the seat's player leaves. Fails if the game has no such seat.
  Refusal add_bot(Seat seat);

  /// [games.logic] Plays one tick. An input in `given` overrides a bot's.
  TickReport play(const Frame& given = {});

  /// The complete frame of the last tick: `given`, plus what the bots and the logic added. Record
  /// and send this frame.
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
