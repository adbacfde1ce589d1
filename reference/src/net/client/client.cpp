#include "actionnet/net/client.hpp"
#include "actionnet/internal/net/fault_injection.hpp"
#include "client_session_impl.hpp"
#include "predicted_replica.hpp"

namespace actionnet {
namespace {

PredictedReplica& replica_of(const ActionNetClient& client) {
  return static_cast<PredictedReplica&>(ClientSession::Impl::of(client).replica());
}

}  // namespace

ActionNetClient::ActionNetClient(const Game& game, Time now, const ClientOptions& options,
                                 ClientListeners listeners)
    : ClientSession(std::make_unique<Impl>(
          layout_of(game.schema()), game.schema().name, hash_schema(game.schema()),
          std::make_unique<PredictedReplica>(
              game, within_limits(options, game.schema().settings.tick_rate), std::move(listeners)),
          options, now)) {
  // [shapes.revision]
  if (game.schema().settings.solver > first_solver_revision) {
    Impl::of(*this).connection().offer(second_revision_extension);
  }

  if (options.checks_rules) Impl::of(*this).connection().offer(rule_check_extension);
}

InputSampler& ActionNetClient::sampler() { return replica_of(*this).sampler(); }
const Predictor* ActionNetClient::predictor() const { return replica_of(*this).predictor(); }
PredictionStats ActionNetClient::prediction_stats() const { return replica_of(*this).stats(); }

void corrupt_ghost(ActionNetClient& client, const std::function<void(State&)>& damage) {
  replica_of(client).corrupt(damage);
}

}  // namespace actionnet
