#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "actionnet/internal/net/bot_client.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "actionnet/rooms/smoother.hpp"

namespace actionnet {

/// A member that is played by the game's Bot and its RoomBot. It draws as a player's client would,
/// so that it aims at what a player would see.
class RoomBotClient : public RoomClient {
 public:
  RoomBotClient(const RoomGame& game, Time now, uint64_t seed, Profile profile = {},
                RoomListeners room_listeners = {}, const ClientOptions& options = {},
                ClientListeners listeners = {});

 private:
  std::unique_ptr<RoomBot> bot_;
  Smoother smoother_;
  Tick acted_{};
};

}  // namespace actionnet
