#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/base/bytes.hpp"
#include "actionnet/wire/protocol.hpp"

namespace actionnet {

/// A transport's id for the other end of a connection. For a client the server is 1, as in Godot.
enum class PeerId : uint32_t { server = 1 };

/// [net.hello] A number that stands for a peer's address, without the port. The limit on peers per
/// origin does not apply to loopback.
enum class Origin : uint64_t { loopback };

/// The packets and notices that a client or server has queued for its transport. Clear it after
/// each update.
class Outbox {
 public:
  Outbox() { bytes_.reserve(8 * limits::packet_bytes); }

  /// Adds the packet that `write(bytes)` appends to `bytes`, and returns its size.
  size_t add_written(PeerId to, auto write) {
    const size_t start = bytes_.size();
    write(bytes_);
    entries_.push_back({to, start, bytes_.size() - start});
    return entries_.back().size;
  }

  /// Calls `send(peer, bytes)` for each packet, in order.
  void for_each(auto send) const {
    for (const Entry& entry : entries_) {
      send(entry.to, std::span<const uint8_t>(bytes_).subspan(entry.start, entry.size));
    }
  }

  void clear() {
    bytes_.clear();
    entries_.clear();
    seated.clear();
    forgotten.clear();
  }

  /// Peers that were just given a seat. A transport may close a connection that was never listed
  /// here, once it is older than the longest possible handshake.
  std::vector<PeerId> seated;
  /// The transport may close these connections once the packets are sent.
  std::vector<PeerId> forgotten;

 private:
  struct Entry {
    PeerId to;
    size_t start;
    size_t size;
  };

  Bytes bytes_;
  std::vector<Entry> entries_;
};

}  // namespace actionnet
