#pragma once

#include <cstdint>
#include <span>

#include "actionnet/net/server.hpp"

namespace actionnet {

struct Peer;

/// An optional layer's part in a server. With one, it alone gives out and frees seats.
class Usher {
 public:
  virtual ~Usher() = default;

  /// [wire.hello]
  virtual uint32_t features() const = 0;
  /// A pending peer has sent a spawn with its challenge. Seat it, drop it, or leave it to ask
  /// again.
  virtual void take_spawn(Peer& peer) = 0;
  /// A packet whose kind is the layer's, from a peer that has its feature. A refusal drops the
  /// peer.
  [[nodiscard]] virtual Refusal take(Peer& peer, std::span<const uint8_t> bytes) = 0;
  /// A seated peer has gone. `has_chosen` is whether it said that its player was leaving.
  virtual void lose(const Peer& peer, Reason reason, bool has_chosen) = 0;

  /// Before the ticks of an update, and after them.
  virtual void begin_update(Time now) = 0;
  virtual void end_update(Time now) = 0;
  /// The frame has the peers' inputs, and is yet to be given the seats' leaves and joins.
  virtual void prepare(Frame& next) = 0;
  /// Before a tick is sent to the peers, and after.
  virtual void begin_sending() = 0;
  virtual void end_sending() = 0;
};

}  // namespace actionnet
