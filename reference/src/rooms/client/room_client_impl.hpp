#pragma once

#include <functional>

#include "actionnet/internal/net/client_extension.hpp"
#include "actionnet/internal/rooms/membership_impl.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "rooms/messages/room_channel.hpp"

namespace actionnet {

/// [rooms.stream] The rooms extension of a client: it carries a Membership's letters over the
/// connection.
class RoomClient::RoomImpl final : public ClientExtension {
 public:
  RoomImpl(RoomClient& client, const RoomGame& game, Profile profile, RoomListeners listeners,
           Time now);

  static RoomImpl& of(const RoomClient& client) { return *client.room_; }

  bool receive(std::span<const uint8_t> bytes) override;
  void end_update(Endpoint& endpoint, Time now) override;
  void before_leaving(Endpoint& /*endpoint*/) override { flush_channel(); }
  bool request_seat(Endpoint& endpoint, uint32_t challenge) override;

  Membership::Impl membership;
  /// Is called in each update before the letters are read and sent: the place for a bot.
  std::function<void(Time now)> before_letters;

 private:
  void flush_channel();
  void blame_server(const Error& error);

  RoomClient& client_;
  RoomChannel channel_;
  Time now_;
};

}  // namespace actionnet
