#pragma once

#include <cstdint>
#include <functional>

#include "actionnet/net/client_session.hpp"
#include "actionnet/rollback/predictor.hpp"

namespace actionnet {

/// A delay so long that the adjuster took it for a stall would make the samples come in lumps.
constexpr int32_t most_input_delay(int32_t tick_rate) { return tick_rate / 5; }

/// Each number is in ticks, and is clamped to its range.
struct ClientOptions {
  int32_t input_delay = 0;  ///< An input acts this much later, and is mispredicted less.
  int32_t history = 150;    ///< The most to run ahead of the ghost. It bounds the round trip.
  int32_t effect_slack = PredictionOptions{}.effect_slack;
  Stopwatch stopwatch = nullptr;
  /// With `state` replication, play the server's frames from one snapshot to the next, and report a
  /// desync if that gives another state.
  bool checks_rules = true;
};

/// [net.report] A mismatch that has been healed.
struct DesyncReport {
  Tick tick{};
  Bytes file;  ///< Save it, and open it with `actionnet diff`.
};

/// They are called in the middle of the client's work, and must not change it.
struct ClientListeners {
  /// Just before a tick is sampled, with the predicted state: the place for a bot.
  std::function<void(const GameView&, Seat own, InputSampler&)> before_tick;
  EffectListener on_effect;
  std::function<void(const Rollback&)> on_rollback;
  std::function<void(const DesyncReport&)> on_desync;
  /// Each state that the server confirms, as it becomes the ghost.
  std::function<void(const State&)> on_confirmed;
};

struct PredictionStats {
  int64_t rollbacks = 0;
  int64_t resimulated_ticks = 0;
  int64_t desyncs = 0;
  int64_t step_ns = 0;        ///< To predict a tick, with any rollback; 0 with no stopwatch.
  int64_t checked_ticks = 0;  ///< Confirmed ticks that it has played by its own rules.

  /// The counts of two connections, with the time of the later.
  friend PredictionStats operator+(const PredictionStats& earlier, PredictionStats later) {
    later.rollbacks += earlier.rollbacks;
    later.resimulated_ticks += earlier.resimulated_ticks;
    later.desyncs += earlier.desyncs;
    later.checked_ticks += earlier.checked_ticks;
    return later;
  }
};

/// Joins a server, and predicts the match.
///
///     ActionNetClient client(game, steady_time());
///     while (!client.ending()) {
///       client.sampler().set_button(game.kick, is_space_down());
///       pump(client, *transport, steady_time());
///       if (const Predictor* world = client.predictor()) draw(world->predicted());
///     }
class ActionNetClient : public ClientSession {
 public:
  /// The game must pass `check_schema`, and outlive this.
  ActionNetClient(const Game& game, Time now, const ClientOptions& options = {},
                  ClientListeners listeners = {});
  ActionNetClient(const Game&& game, Time now, const ClientOptions& options = {},
                  ClientListeners listeners = {}) = delete;

  /// Tell it of every key and stick.
  InputSampler& sampler();
  /// The predicted states and the ghost; null until the first state has come.
  const Predictor* predictor() const;
  PredictionStats prediction_stats() const;
};

}  // namespace actionnet
