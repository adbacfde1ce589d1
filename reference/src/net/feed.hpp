#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/line.hpp"
#include "actionnet/internal/net/piece_sender.hpp"
#include "archive.hpp"
#include "baselines.hpp"

namespace actionnet {

/// [net.whole], [net.state], [net.frames], [net.resync] Replicates the match to one peer. It queues
/// nothing: what it sends follows from what the peer has acknowledged.
class Feed {
 public:
  /// All three must outlive this.
  Feed(Archive& archive, Snapshots& snapshots, Line& line, Time now, bool checks_rules)
      : archive_(archive),
        snapshots_(snapshots),
        line_(line),
        bucket_(archive.options().peer_bytes_per_s, now),
        checks_rules_(checks_rules) {}

  bool has_loaded() const { return last_whole_.has_value(); }
  int64_t resyncs() const { return resyncs_; }
  /// The peer has taken no new piece for too long.
  bool is_stuck(Time now) const;
  /// The world has more pieces than a snapshot can.
  bool is_too_large() const { return is_too_large_; }

  // None of their ticks is after the server's.
  void acknowledge(Tick tick);
  void take(const packets::Progress& progress, Time now);
  void take(const packets::Resync& resync, Time now);

  /// After each tick. `still_due` is how many more the same update will run.
  void send(Time now, int32_t still_due);

 private:
  struct Transfer {
    Kept state;
    uint16_t age;
    Content content;
    PieceSender pieces;
    Time last_news;
  };

  bool is_sending_whole() const { return transfer_ && transfer_->age == 0; }
  Kept find_sent(Tick tick) const;
  void begin_whole(const Kept& state, Time now);
  void begin_resync(Time now);
  void begin_transfer(const Kept& state, uint16_t age, const Content& content, Time now);
  void send_delta(Time now);
  void send_frames(Time now);
  void send_frames_to_check(const State& state);
  void send_pieces(Time now);
  size_t send_piece(Tick tick, uint16_t age, const Bytes& content, size_t index);

  Archive& archive_;
  Snapshots& snapshots_;
  Line& line_;
  Bucket bucket_;
  bool checks_rules_;
  Tick ack_{};
  Kept baseline_;
  Ring<Kept> sent_{remembered_snapshots};
  std::optional<Transfer> transfer_;
  std::optional<Tick> last_whole_;  // That is complete.
  std::optional<Tick> wanted_;      // By a resync.
  std::optional<Time> last_resync_;
  int64_t resyncs_ = 0;
  bool is_too_large_ = false;
};

}  // namespace actionnet
