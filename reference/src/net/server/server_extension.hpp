#pragma once

#include <span>

#include "actionnet/internal/wire/protocol_extension.hpp"
#include "actionnet/net/server.hpp"

namespace actionnet {

struct Peer;

/// An optional layer's part in a server. It sends with `peer.endpoint.send_written`, and only to a
/// peer that `has` it.
class ServerExtension {
 public:
  explicit ServerExtension(const ProtocolExtension& own) : protocol(own) {}
  virtual ~ServerExtension() = default;

  const ProtocolExtension protocol;

  /// One of its packets, from a peer that has it and may not have a seat yet. A refusal drops the
  /// peer.
  [[nodiscard]] virtual Refusal receive(Peer& peer, std::span<const uint8_t> bytes) = 0;
  // For a peer that has it. The reference lasts from the first of these calls to the second.
  virtual void on_seated(Peer& /*peer*/) {}
  virtual void on_unseated(const Peer& /*peer*/) {}
  /// The last call about a peer that has it, whether or not that ever had a seat.
  virtual void on_forgotten(const Peer& /*peer*/) {}

  /// Before the ticks of an update, and after them.
  virtual void begin_update(Time /*now*/) {}
  virtual void end_update(Time /*now*/) {}
  /// The frame has the peers' inputs, and is yet to be given the seats' leaves and joins.
  virtual void prepare_frame(Frame& /*next*/) {}
  /// Before a tick is sent to the peers, and after.
  virtual void begin_sending() {}
  virtual void end_sending() {}
};

/// Gives out and frees all of a server's seats, in place of the server. There is at most one.
class SeatManager {
 public:
  virtual ~SeatManager() = default;

  /// A peer that has this bit may be coming back to its seat, or want none. So it is greeted even
  /// when the server is full.
  virtual uint32_t feature_bit() const = 0;
  /// A pending peer has sent a spawn with its challenge. Seat it, drop it, or leave it to ask
  /// again.
  virtual void request_seat(Peer& peer) = 0;
  /// A seated peer has gone. `has_chosen` is whether it said that its player was leaving.
  virtual void release_seat(const Peer& peer, Reason reason, bool has_chosen) = 0;
};

/// Before the server is given its first packet. The extension must last as long as the server is
/// used.
void add_extension(ActionNetServer& server, ServerExtension& extension);

}  // namespace actionnet
