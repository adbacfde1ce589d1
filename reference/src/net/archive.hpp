#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actionnet/net/bucket.hpp"
#include "actionnet/net/server.hpp"
#include "actionnet/wire/snapshot.hpp"
#include "checkpoints.hpp"
#include "frame_log.hpp"

namespace actionnet {

struct HashedState {
  State state;
  uint32_t hash = 0;
};
using Kept = std::shared_ptr<const HashedState>;
using Content = std::shared_ptr<const BitWriter>;

/// Hands out values again once nobody holds them, with the memory that they have.
template <class T>
class Recycler {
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

/// What a server's peers share, so that a state is copied and hashed once, and encoded once for
/// each baseline that is in use.
class Archive {
 public:
  /// The world must outlive this, and `options` must be within their limits.
  Archive(const WorldManager& world, const ServerOptions& options, Time now);

  const ServerOptions& options() const { return options_; }
  Tick tick() const { return world_.state().tick; }

  /// After each tick.
  void add(const Frame& frame, Time now);

  Kept current();
  /// Null if it is not one of the last.
  Kept checkpoint(Tick tick) const;
  FrameLog& frames() { return *frames_; }

  /// [net.state] Of the current state.
  Content delta_from(const Kept& baseline);
  /// Null if too much has been encoded lately: joining and leaving must not be a way to stall a
  /// server with a large world.
  Content whole(const Kept& state);

  /// [tuning.bucket] For the pieces of whole snapshots.
  Bucket& loading() { return loading_; }

 private:
  struct Encoded {
    Kept state;
    Kept baseline;
    Content content;
  };

  Content find(const Kept& state, const Kept& baseline) const;
  Content encode(const Kept& state, const Kept& baseline);

  const WorldManager& world_;
  ServerOptions options_;
  Bucket loading_;
  Bucket encoding_;
  Recycler<HashedState> states_;
  Recycler<BitWriter> contents_;
  Kept current_;
  std::vector<Encoded> encoded_;  // During this tick.
  Ring<TimedEffect> effects_{limits::snapshot_effects};
  std::vector<TimedEffect> chosen_effects_;
  Ring<Kept> checkpoints_{remembered_checkpoints};
  std::optional<FrameLog> frames_;
};

}  // namespace actionnet
