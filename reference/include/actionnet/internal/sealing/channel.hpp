#pragma once

#include <bitset>
#include <optional>

#include "actionnet/internal/sealing/datagrams.hpp"

namespace actionnet::sealing {

struct Opened {
  bool is_control = false;
  bool is_newest = false;
  ByteSpan content;  ///< It lasts until the channel opens another datagram.

  /// [sealing.control]
  bool is(uint8_t type, size_t size) const {
    return is_control && content.size() == size && content[0] == type;
  }
};

/// [sealing.control] The event for a packet or an engine's message; nothing for other content.
std::optional<Event> event_for(const Opened& opened, PeerId peer);

/// [sealing.data] Both directions of a connection, after its handshake. It cannot be copied, since
/// two copies would use the same nonces.
class Channel {
 public:
  /// Only tests begin at a counter above 0. The keys are those of the counters' epochs.
  Channel(const TransportKeys& keys, uint16_t slot, uint64_t sent = 0, uint64_t received = 0);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  /// The datagram, which lasts until the next call. Nothing if the content cannot be sealed.
  std::optional<ByteSpan> seal(bool is_control, ByteSpan content);
  /// For tests: as if that many datagrams had been sealed.
  void skip(uint64_t count) { sent_ += count; }

  /// [sealing.replay] Nothing if it is not accepted.
  std::optional<Opened> open(ByteSpan datagram);

 private:
  static constexpr uint64_t window = 1024;

  // The key of one epoch.
  struct EpochKey {
    Secret key;
    uint64_t epoch;

    void advance_to(uint64_t counter);
  };

  uint64_t lowest() const { return next_ > window ? next_ - window : 0; }
  void accept(uint64_t counter);

  uint16_t slot_;
  EpochKey sending_;
  uint64_t sent_;
  EpochKey oldest_;  // For the lowest counter that may still be accepted.
  EpochKey newest_;  // For the highest that has been.
  uint64_t next_;
  std::bitset<window> accepted_;  // By the counter modulo the window.
  // Kept for their memory.
  Bytes sealed_;
  Bytes content_;
};

}  // namespace actionnet::sealing
