#pragma once

#include <optional>
#include <vector>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// [net.frames] A server's last frames, each encoded once however many peers are sent it.
class FrameLog {
 public:
  FrameLog(Schema schema, const State& start, int32_t kept_ticks);

  void add(const Frame& frame, const State& after);

  /// As many of the frames after `base`, which is before the last, as fit. Nothing if the first
  /// does not, or is no longer kept. Its payload lasts until the next call.
  std::optional<packets::Frames> packet_after(Tick base);

 private:
  struct Entry {
    BitWriter opening;    // [wire.frames] Against the held inputs, for the start of a packet.
    BitWriter following;  // Against the frame before.
  };

  Schema schema_;
  Tick last_;
  RingBuffer<Entry> entries_;
  std::vector<SeatInput> held_;
  Frame canonical_;  // The last.
  std::vector<SeatInput> previous_;
  BitWriter payload_;
};

}  // namespace actionnet
