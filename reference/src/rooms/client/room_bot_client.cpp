#include "actionnet/internal/rooms/room_bot_client.hpp"
#include "room_client_impl.hpp"

namespace actionnet {

RoomBotClient::RoomBotClient(const RoomGame& game, Time now, uint64_t seed, Profile profile,
                             RoomListeners room_listeners, const ClientOptions& options,
                             ClientListeners listeners)
    : RoomClient(game, now, std::move(profile), std::move(room_listeners), options,
                 with_bot(game, seed, std::move(listeners))),
      bot_(game.make_room_bot(seed)) {
  RoomImpl::of(*this).before_letters = [this](Time time) {
    if (predictor() == nullptr) return;
    const State& predicted = predictor()->predicted();
    if (std::exchange(acted_, predicted.tick) == predicted.tick) return;
    bot_->act(room(), predicted, smoother_.draw(*this, time));
  };
}

}  // namespace actionnet
