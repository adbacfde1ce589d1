#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/world/input.hpp"

namespace actionnet {

/// What a ClientSession needs of the client's copy of the match.
class Replica {
 public:
  virtual ~Replica() = default;

  /// Before anything else is taken.
  virtual void open(Seat seat, Replication replication) = 0;
  /// Nothing until it has taken a whole snapshot. The calls from `take` on need one.
  virtual std::optional<Tick> ghost_tick() const = 0;
  /// [net.heal] The tick of the mismatch, while it is healing.
  virtual std::optional<Tick> mismatch() const = 0;

  /// [net.assembly]
  virtual bool has_use_for(Tick tick, uint16_t age) const = 0;
  /// One that it has a use for. Only a whole one is ever refused.
  [[nodiscard]] virtual Refusal take_snapshot(Tick tick, uint16_t age,
                                              std::span<const uint8_t> content) = 0;
  /// [net.confirm]
  virtual void take(const packets::Frames& frames) = 0;
  virtual void take(const packets::Hash& hash) = 0;

  /// The last tick that it has sampled, or has passed without doing so.
  virtual Tick front() const = 0;
  /// [net.lead] Coasts until its next sample is for the tick after `tick`. It does nothing, and is
  /// false, if that is too far from the ghost.
  virtual bool jump_to(Tick tick) = 0;
  /// Samples and predicts a tick. False if that is too far from the ghost.
  virtual bool advance() = 0;
  /// [links.input-delay]
  virtual void set_input_delay(int32_t /*ticks*/) {}
  /// For a tick that it has lately sampled.
  /// Null if it has been discarded.
  virtual const Input* input_for(Tick tick) const = 0;
  /// The last call of an update.
  virtual void finish_update() = 0;
};

}  // namespace actionnet
