#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "net/server/server_history.hpp"

namespace actionnet {

/// [rooms.view] An Interest that indexes a server's state only on the ticks on which a view is
/// made.
class SharedInterest {
 public:
  /// Both must outlive this.
  SharedInterest(const RoomGame& game, const WorldManager& world)
      : game_(game), world_(world), interest_(game) {}

  void make_view(Viewer viewer, std::vector<BodyId>& shown, State& view, const State* last) {
    if (std::exchange(indexed_, world_.state().tick) != world_.state().tick) {
      interest_.index(world_.state());
    }
    interest_.make_view(viewer, shown, view, last);
  }

  void add_effects(Viewer viewer, Snapshots& snapshots) const {
    if (world_.effects().empty()) return;
    const RoomVisibility visibility(game_, world_.state(), viewer);
    for (const Effect& effect : world_.effects()) {
      if (visibility.shows(effect)) snapshots.add({world_.state().tick, effect});
    }
  }

 private:
  const RoomGame& game_;
  const WorldManager& world_;
  Interest interest_;
  std::optional<Tick> indexed_;
};

inline std::shared_ptr<const State> state_in(const SharedSnapshot& kept) {
  return {kept, &kept->state};
}

/// [rooms.view] One viewer's views, tick by tick.
class ViewerSnapshots {
 public:
  /// Both must outlive this. With a `rewind_cap`, it keeps the views for lag compensation.
  ViewerSnapshots(SharedInterest& interest, ServerHistory& history,
                  std::optional<int32_t> rewind_cap)
      : interest_(interest), snapshots_(history.snapshots_of([this](State& view) {
          interest_.make_view(viewer_, shown_, view, last_ ? &last_->state : nullptr);
        })) {
    // [rooms.rewind]
    if (rewind_cap) past_.emplace(*rewind_cap, history.sections().features().solvers);
  }
  ViewerSnapshots(const ViewerSnapshots&) = delete;
  ViewerSnapshots& operator=(const ViewerSnapshots&) = delete;

  Snapshots& snapshots() { return snapshots_; }
  /// [rooms.rewind]
  const RewindBuffer* past() const { return past_ ? &*past_ : nullptr; }

  void begin_tick(Viewer viewer) {
    viewer_ = viewer;
    snapshots_.begin_tick();
    interest_.add_effects(viewer, snapshots_);
  }
  void end_tick() {
    if (!snapshots_.captured()) return;
    last_ = snapshots_.captured();
    if (past_) past_->keep(state_in(last_));  // [rooms.rewind]
  }

 private:
  SharedInterest& interest_;
  Viewer viewer_;
  std::vector<BodyId> shown_;
  Snapshots snapshots_;
  SharedSnapshot last_;
  std::optional<RewindBuffer> past_;
};

}  // namespace actionnet
