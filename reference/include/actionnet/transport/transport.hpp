#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "actionnet/net/client_session.hpp"
#include "actionnet/net/server.hpp"

namespace actionnet {

/// A datagram, or a notice that a connection is lost.
struct Delivered {
  PeerId peer{};
  Origin origin{};
  std::span<const uint8_t> bytes;  ///< Valid until the next `receive`.
  bool is_disconnect = false;
  // These two may be null, and are valid until the next `receive`.
  /// On a server, the key that the peer has proved. A room binds identities to it.
  const PublicKey* key = nullptr;
  /// On a client, why the connection is lost, for the player.
  const Ending* ending = nullptr;
};

/// The bytes of complete UDP payloads, including the transport's overhead.
struct Traffic {
  int64_t sent_bytes = 0;
  int64_t received_bytes = 0;

  Traffic& operator+=(const Traffic& other) {
    sent_bytes += other.sent_bytes;
    received_bytes += other.received_bytes;
    return *this;
  }
};

/// Carries datagrams of up to 1160 bytes. A transport may lose, duplicate and reorder datagrams,
/// but must not alter them. Only the transport identifies a datagram's sender. Each connection gets
/// a new PeerId, even if it comes from the same address or account as an earlier connection.
///
/// On a client, `pump` ignores a packet unless its peer is `PeerId::server`. On a server, give each
/// packet its Origin; the default is loopback, which has no limit on the number of peers.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Empty if nothing more has arrived. Never blocks.
  virtual std::optional<Delivered> receive() = 0;
  virtual void send(PeerId to, std::span<const uint8_t> bytes) = 0;

  // Only a transport that has connections or buffers needs the rest.
  /// On a client: its own handshake is not over, so it would lose what it is sent.
  virtual bool is_connecting() const { return false; }
  virtual void flush() {}
  /// Called when the peer gets a seat. See `Outbox::seated`.
  virtual void keep(PeerId /*peer*/) {}
  virtual void close(PeerId /*peer*/) {}
};

/// Passes the received packets to the server or client, updates it, and sends its queued packets.
void pump(ActionNetServer& server, Transport& transport, Time now);
void pump(ClientSession& client, Transport& transport, Time now);

/// Only the last step of `pump`: sends the queued packets.
void send_outbox(Outbox& outbox, Transport& transport);

}  // namespace actionnet
