#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/base/bytes.hpp"
#include "actionnet/wire/protocol.hpp"

namespace actionnet {

/// A transport's name for the other end of a connection. A client's server is 1, as in Godot.
enum class PeerId : uint32_t { server = 1 };

/// [net.hello] A number for a peer's address, without its port. Loopback has no limit.
enum class Origin : uint64_t { loopback };

/// What a client or a server has for its transport. Clear it after each update.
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

  /// A transport may close any other connection once it is older than a handshake can be.
  std::vector<PeerId> seated;
  /// It may close these once the packets are sent.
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
