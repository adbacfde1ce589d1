#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "actionnet/net/client.hpp"
#include "actionnet/rooms/membership.hpp"

namespace actionnet {

/// A client that is a member of its server's room. It also works with a server that has no room.
class RoomClient : public ActionNetClient {
 public:
  class RoomImpl;

  /// The game must outlive this object.
  RoomClient(const RoomGame& game, Time now, Profile profile = {},
             RoomListeners room_listeners = {}, const ClientOptions& options = {},
             ClientListeners listeners = {});
  RoomClient(const RoomGame&& game, Time now, Profile profile = {},
             RoomListeners room_listeners = {}, const ClientOptions& options = {},
             ClientListeners listeners = {}) = delete;
  ~RoomClient() override;

  Membership& room();
  const Membership& room() const;
  /// Whether the connection ended unintentionally, so that the seat may still be reserved. To
  /// reconnect, pass `room().profile()` to a new client on a new connection.
  bool may_return() const;

 private:
  std::unique_ptr<RoomImpl> room_;
};

}  // namespace actionnet
