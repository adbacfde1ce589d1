#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "actionnet/net/client_session.hpp"
#include "actionnet/net/server.hpp"

namespace actionnet {

/// A datagram, or the news that a connection is gone.
struct Delivered {
  PeerId peer{};
  Origin origin{};
  std::span<const uint8_t> bytes;  ///< They last until the next `receive`.
  bool is_disconnect = false;
};

/// The bytes of whole UDP payloads, with the transport's own.
struct Traffic {
  int64_t sent_bytes = 0;
  int64_t received_bytes = 0;

  Traffic& operator+=(const Traffic& other) {
    sent_bytes += other.sent_bytes;
    received_bytes += other.received_bytes;
    return *this;
  }
};

/// Carries datagrams of up to 1160 bytes. It may lose, repeat and reorder them, but not alter them,
/// and it alone says whom each is from. Each connection has a PeerId of its own, even if it comes
/// from the same address or account as the last.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Nothing once there is no more for now. It never waits.
  virtual std::optional<Delivered> receive() = 0;
  virtual void send(PeerId to, std::span<const uint8_t> bytes) = 0;

  // Only a transport that has connections or buffers needs these three.
  virtual void flush() {}
  /// The peer has a seat. See `Outbox::seated`.
  virtual void keep(PeerId /*peer*/) {}
  virtual void close(PeerId /*peer*/) {}
};

/// Gives it what has come, updates it, and sends what it has to send.
void pump(ActionNetServer& server, Transport& transport, Time now);
void pump(ClientSession& client, Transport& transport, Time now);

/// Only the last of those.
void send_outbox(Outbox& outbox, Transport& transport);

}  // namespace actionnet
