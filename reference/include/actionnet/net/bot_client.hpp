#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "actionnet/net/client.hpp"

namespace actionnet {

/// A client whose inputs come from the game's bot, which sees the predicted state as a player
/// would.
class BotClient : public ActionNetClient {
 public:
  /// Its `before_tick` listener is the bot's.
  BotClient(const Game& game, Time now, uint64_t seed, const ClientOptions& options = {},
            ClientListeners listeners = {})
      : ActionNetClient(game, now, options, with_bot(this, game, seed, std::move(listeners))) {}
  BotClient(const Game&& game, Time now, uint64_t seed, const ClientOptions& options = {},
            ClientListeners listeners = {}) = delete;

 private:
  static ClientListeners with_bot(BotClient* self, const Game& game, uint64_t seed,
                                  ClientListeners listeners) {
    listeners.before_tick = [self, &game, seed](const GameView& view, InputSampler& sampler) {
      if (!self->bot_) self->bot_ = game.make_bot(*self->seat(), seed);
      sampler.set(self->bot_->think(view));
    };
    return listeners;
  }

  std::unique_ptr<Bot> bot_;
};

}  // namespace actionnet
