#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "actionnet/net/client.hpp"
#include "actionnet/rooms/membership.hpp"

namespace actionnet {

class RoomChannel;

/// A client that is a member of its server's room. It also plays with a server that has none.
class RoomClient : public ActionNetClient {
 public:
  /// The game must outlive this.
  RoomClient(const RoomGame& game, Time now, Profile profile = {},
             RoomListeners room_listeners = {}, const ClientOptions& options = {},
             ClientListeners listeners = {});
  RoomClient(const RoomGame&& game, Time now, Profile profile = {},
             RoomListeners room_listeners = {}, const ClientOptions& options = {},
             ClientListeners listeners = {}) = delete;
  ~RoomClient() override;

  Membership& room() { return membership_; }
  const Membership& room() const { return membership_; }
  /// It has ended by accident, so its seat may still be there. Give `room().profile()` to a new
  /// client, on a new connection.
  bool may_return() const;

 protected:
  // Internal.
  void end_update(Time now) override;

 private:
  bool take_of_feature(std::span<const uint8_t> bytes) override;
  void send_last_words() override { flush_channel(); }
  void flush_channel();
  void blame_server(const Error& error);

  Membership membership_;
  std::unique_ptr<RoomChannel> channel_;
  Time now_;
};

}  // namespace actionnet
