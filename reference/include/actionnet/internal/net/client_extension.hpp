#pragma once

#include <span>

#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/net/client_session.hpp"

namespace actionnet {

/// An optional layer's part in a client. Its functions are called only if the server has it too,
/// and only until the connection has ended. It sends with `endpoint.send_written`.
class ClientExtension {
 public:
  explicit ClientExtension(const ProtocolExtension& own) : protocol(own) {}
  virtual ~ClientExtension() = default;

  const ProtocolExtension protocol;

  /// One of its packets. False if that does not decode, and so is no sign of life.
  virtual bool receive(std::span<const uint8_t> bytes) = 0;
  /// Last in each update.
  virtual void end_update(Endpoint& /*endpoint*/, Time /*now*/) {}
  /// Just before `leave` says goodbye.
  virtual void before_leaving(Endpoint& /*endpoint*/) {}
  /// [net.spawn] True if it has sent a request of its own, in place of a spawn.
  virtual bool request_seat(Endpoint& /*endpoint*/, uint32_t /*challenge*/) { return false; }
};

/// Before the client's first update. The extension must last as long as the client is used.
void add_extension(ClientSession& client, ClientExtension& extension);

}  // namespace actionnet
