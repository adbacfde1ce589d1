#pragma once

#include <cstdint>
#include <functional>

#include "actionnet/net/client_session.hpp"
#include "actionnet/rollback/predictor.hpp"

namespace actionnet {

/// The client's clock adjustment could mistake a longer delay for a stall. Inputs would then be
/// sampled in bursts.
constexpr int32_t most_input_delay(int32_t tick_rate) { return tick_rate / 5; }

/// Each number is in ticks unless its name says otherwise, and is clamped to its range.
struct ClientOptions {
  int32_t input_delay = 0;  ///< An input acts this much later, and is mispredicted less.
  /// How far to predict past the ghost, which limits the round-trip time. With 0, three seconds.
  int32_t history = 0;
  int32_t effect_slack = PredictionOptions{}.effect_slack;
  Stopwatch stopwatch = nullptr;
  /// With `state` replication, simulate the server's frames from one snapshot to the next, and
  /// report a desync if the result differs from the snapshot.
  bool checks_rules = true;
  /// If this is above `input_delay`, the delay moves between the two, to cover the part of the
  /// round trip that is over `undelayed_rtt_ms`.
  int32_t max_input_delay = 0;
  int32_t undelayed_rtt_ms = 50;
  Policy policy = Policy::adaptive;
};

/// [net.report] A desync from which the client has recovered.
struct DesyncReport {
  Tick tick{};
  Bytes file;  ///< Save it, and open it with `actionnet diff`.
};

/// These are called while the client is working, and must not modify it.
struct ClientListeners {
  /// Called just before a tick's input is sampled, with the predicted state. Run a bot here.
  std::function<void(const GameView&, Seat own, InputSampler&)> before_tick;
  EffectListener on_effect;
  std::function<void(const Rollback&)> on_rollback;
  std::function<void(const DesyncReport&)> on_desync;
  /// Called with each state that the server confirms, when that state becomes the ghost.
  std::function<void(const State&)> on_confirmed;
};

struct PredictionStats {
  int64_t rollbacks = 0;
  int64_t resimulated_ticks = 0;
  int64_t desyncs = 0;
  int64_t step_ns = 0;        ///< Mean time to predict a tick, with rollbacks. 0 with no stopwatch.
  int64_t checked_ticks = 0;  ///< Confirmed ticks that the client simulated with its own rules.

  /// Sums the counts of two connections, and keeps the `step_ns` of `later`.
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
  /// The game must pass `check_schema`, and must outlive this object.
  ActionNetClient(const Game& game, Time now, const ClientOptions& options = {},
                  ClientListeners listeners = {});
  ActionNetClient(const Game&& game, Time now, const ClientOptions& options = {},
                  ClientListeners listeners = {}) = delete;

  /// Report every change of a button or an axis to this sampler.
  InputSampler& sampler();
  /// The predicted states and the ghost (the latest state that the server confirmed). Null until
  /// the first state arrives.
  const Predictor* predictor() const;
  PredictionStats prediction_stats() const;
};

}  // namespace actionnet
