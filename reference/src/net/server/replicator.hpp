#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/internal/net/fragment_sender.hpp"
#include "net/baselines.hpp"
#include "server_history.hpp"

namespace actionnet {

/// [net.whole], [net.state], [net.frames], [net.resync] Replicates the match to one peer. It queues
/// nothing: what it sends follows from what the peer has acknowledged.
class Replicator {
 public:
  /// All three must outlive this.
  Replicator(ServerHistory& history, Snapshots& snapshots, Endpoint& endpoint, Time now,
             bool checks_rules)
      : history_(history),
        snapshots_(snapshots),
        endpoint_(endpoint),
        bucket_(history.options().peer_bytes_per_s, now),
        checks_rules_(checks_rules) {}

  bool has_loaded() const { return last_full_snapshot_.has_value(); }
  int64_t resyncs() const { return resyncs_; }
  /// The peer has taken no new fragment for too long.
  bool is_stuck(Time now) const;
  /// The world has more fragments than a snapshot can.
  bool is_too_large() const { return is_too_large_; }

  // None of their ticks is after the server's.
  void acknowledge(Tick tick);
  void take(const packets::Progress& progress, Time now);
  void take(const packets::Resync& resync, Time now);

  /// After each tick. `still_due` is how many more the same update will run.
  void send(Time now, int32_t still_due);

 private:
  struct Transfer {
    SharedSnapshot state;
    uint16_t age;
    EncodedSnapshot content;
    FragmentSender fragments;
    Time last_news;
  };

  // [links.sending] A delta snapshot whose fragments are each sent once, as the link allows.
  struct Burst {
    Tick tick;
    uint16_t age;
    EncodedSnapshot content;
    size_t next = 0;
  };

  // [links.sending]
  bool has_room() const { return bucket_.is_open() && endpoint_.may_send(Priority::state); }
  bool may_begin_delta(Time now) const;
  void continue_burst();
  bool is_sending_full_snapshot() const { return transfer_ && transfer_->age == 0; }
  SharedSnapshot find_sent(Tick tick) const;
  void begin_full_snapshot(const SharedSnapshot& state, Time now);
  void begin_resync(Time now);
  void begin_transfer(const SharedSnapshot& state, uint16_t age, const EncodedSnapshot& content,
                      Time now);
  void send_delta(Time now);
  void send_frames(Time now);
  void send_frames_to_check(const State& state);
  void send_fragments(Time now);
  size_t send_fragment(Tick tick, uint16_t age, const Bytes& content, size_t index);

  ServerHistory& history_;
  Snapshots& snapshots_;
  Endpoint& endpoint_;
  TokenBucket bucket_;
  bool checks_rules_;
  Tick ack_{};
  SharedSnapshot baseline_;
  RingBuffer<SharedSnapshot> sent_{remembered_snapshots};
  std::optional<Transfer> transfer_;
  std::optional<Burst> burst_;
  std::optional<Time> last_delta_;
  std::optional<Tick> last_full_snapshot_;  // That is complete.
  std::optional<Tick> wanted_;              // By a resync.
  std::optional<Time> last_resync_;
  int64_t resyncs_ = 0;
  bool is_too_large_ = false;
};

}  // namespace actionnet
