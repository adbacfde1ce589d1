#include "actionnet/net/client.hpp"

#include <utility>

#include "predicted_replica.hpp"

namespace actionnet {

ActionNetClient::ActionNetClient(const Game& game, Time now, const ClientOptions& options,
                                 ClientListeners listeners)
    : ClientSession(layout_of(game.schema()), game.schema().name, hash_schema(game.schema()),
                    std::make_unique<PredictedReplica>(game, options, std::move(listeners)), now) {
  if (options.checks_rules) connection().offer(rule_check_feature);
}

PredictedReplica& ActionNetClient::predicted_replica() const {
  return static_cast<PredictedReplica&>(replica());
}

InputSampler& ActionNetClient::sampler() { return predicted_replica().sampler(); }

const Predictor* ActionNetClient::predictor() const { return predicted_replica().predictor(); }

PredictionStats ActionNetClient::prediction_stats() const { return predicted_replica().stats(); }

void ActionNetClient::corrupt(const std::function<void(State&)>& damage) {
  predicted_replica().corrupt(damage);
}

}  // namespace actionnet
