#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/internal/net/token_bucket.hpp"
#include "actionnet/internal/wire/snapshot.hpp"

namespace actionnet {

struct HashedState {
  State state;
  uint32_t hash = 0;
};
using SharedSnapshot = std::shared_ptr<const HashedState>;
using EncodedSnapshot = std::shared_ptr<const BitWriter>;

/// Hands out values again once nobody holds them, with the memory that they have.
template <class T>
class ObjectPool {
 public:
  std::shared_ptr<T> unused() {
    for (const std::shared_ptr<T>& value : values_) {
      if (value.use_count() == 1) return value;
    }
    return values_.emplace_back(std::make_shared<T>());
  }

 private:
  std::vector<std::shared_ptr<T>> values_;
};

/// [net.state] The states that one or more peers are sent: the true ones, or one peer's views. Each
/// is copied and hashed once, and encoded once for each baseline that is in use.
class Snapshots {
 public:
  /// `capture` gives the state of the present tick. `encoding` limits the bytes of whole snapshots,
  /// and like `sections` must outlive this.
  Snapshots(std::function<void(State&)> capture, const SectionTable& sections,
            TokenBucket& encoding)
      : capture_(std::move(capture)), sections_(sections), encoding_(encoding) {}

  /// After each tick, and then each of its effects.
  void begin_tick();
  void add(const TimedEffect& effect) { effects_.append() = effect; }

  SharedSnapshot current();
  /// The same if anyone has asked for it in this tick, and otherwise null.
  const SharedSnapshot& captured() const { return current_; }

  /// Of the current state.
  EncodedSnapshot delta_from(const SharedSnapshot& baseline);
  /// [tuning.server] Null if too much has been encoded lately: joining and leaving must not be a
  /// way to stall a server with a large world.
  EncodedSnapshot whole(const SharedSnapshot& state);

 private:
  struct Encoded {
    SharedSnapshot state;
    SharedSnapshot baseline;
    EncodedSnapshot content;
  };

  EncodedSnapshot find(const SharedSnapshot& state, const SharedSnapshot& baseline) const;
  EncodedSnapshot encode(const SharedSnapshot& state, const SharedSnapshot& baseline);

  std::function<void(State&)> capture_;
  const SectionTable& sections_;
  TokenBucket& encoding_;
  ObjectPool<HashedState> states_;
  ObjectPool<BitWriter> contents_;
  SharedSnapshot current_;
  std::vector<Encoded> encoded_;  // During this tick.
  RingBuffer<TimedEffect> effects_{limits::snapshot_effects};
  std::vector<TimedEffect> chosen_effects_;
};

}  // namespace actionnet
