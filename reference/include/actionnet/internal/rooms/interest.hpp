#pragma once

// [rooms.near], [rooms.view] Interest management: what each client is sent of a state.

#include <memory>
#include <vector>

#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/internal/world/visibility.hpp"
#include "actionnet/rooms/room_game.hpp"

namespace actionnet {

/// One viewer's, in one state. The game and the state must outlive it.
class RoomVisibility final : public Visibility {
 public:
  RoomVisibility(const RoomGame& game, const State& state, Viewer viewer)
      : Visibility(game.schema(), state, viewer), game_(game), state_(state) {}

  bool custom_shows(const Body& body, bool is_near) const override {
    return game_.shows_body(state_, seat(), body, is_near);
  }
  bool custom_shows(const Effect& effect, bool is_near) const override {
    return game_.shows_effect(state_, seat(), effect, is_near);
  }
  bool has_opened(BodyId body) const override;

 private:
  const RoomGame& game_;
  const State& state_;
  mutable std::optional<Inventories::OpenBodies> open_;  // Read when it is first needed.
};

/// Makes views. It holds an index of the last state that it was given, which viewers share.
class Interest {
 public:
  /// The game must outlive this.
  explicit Interest(const RoomGame& game);

  /// Before the first view of a state. That must then stay as it is until the last.
  void index(const State& state);

  /// Replaces `view`. `shown` is the ids of the bodies in the viewer's last view, in order, and
  /// becomes this one's. The lists that are as in `last`, if there is one, are shared with it.
  void make_view(Viewer viewer, std::vector<BodyId>& shown, State& view,
                 const State* last = nullptr);

 private:
  const RoomGame& game_;
  SectionTable sections_;
  std::vector<std::unique_ptr<InterestIndex>> indices_;
  const State* state_ = nullptr;
};

}  // namespace actionnet
