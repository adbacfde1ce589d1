#pragma once

// [rooms.near], [rooms.view] What a client is sent of a world.

#include <cstdint>
#include <optional>
#include <vector>

#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/rooms/room_game.hpp"

namespace actionnet {

struct Viewer {
  Seat seat{};  ///< None for a spectator.
  Seat
      watching{};  ///< Whose surroundings it sees, without that player's secrets. None for its own.

  static constexpr auto fields() {
    return field_list(Field{"seat", &Viewer::seat}, Field{"watching", &Viewer::watching});
  }
};

/// By its upright bounds.
bool is_within(const Body& body, int32_t distance, Vec2 point);

/// One viewer's, in one state. The game and the state must outlive it.
class Visibility {
 public:
  Visibility(const RoomGame& game, const State& state, Viewer viewer);

  const std::optional<Vec2>& viewpoint() const { return viewpoint_; }
  bool shows(const Body& body, bool was_shown) const;
  bool shows(const Effect& effect) const;
  bool is_own(Seat owner) const { return seat_ != Seat::none && owner == seat_; }

 private:
  const RoomGame& game_;
  const State& state_;
  Seat seat_;
  std::optional<Vec2> viewpoint_;
};

/// Makes views. It holds an index of the last state that it was given, which viewers share.
class Interest {
 public:
  /// The game must outlive this.
  explicit Interest(const RoomGame& game) : game_(game) {}

  /// Before the first view of a state. That must then stay as it is until the last.
  void index(const State& state);
  /// Replaces `view`. `shown` is the ids of the viewer's last view, in order, and becomes this
  /// one's. The lists that are as in `last`, if there is one, are shared with it.
  void make_view(Viewer viewer, std::vector<BodyId>& shown, State& view,
                 const State* last = nullptr);

 private:
  void index_statics(const SharedList<Body>& statics);
  bool may_be_shown_from_afar(const Body& body) const;
  void choose_bodies(const Visibility& visibility, std::vector<BodyId>& shown);
  void copy_bodies(const std::vector<BodyId>& shown, World& world, const World& last);
  void copy_players(const Visibility& visibility, State& view) const;
  void copy_values(const Visibility& visibility, Seat seat, State& view) const;

  const RoomGame& game_;
  const State* state_ = nullptr;
  std::vector<Bounds> mover_bounds_;  // Loose, and of those in `movers_`.
  std::vector<const Body*> movers_;
  std::vector<const Body*> far_movers_;
  SharedList<Body> statics_;
  BoundsTree static_tree_;
  std::vector<const Body*> far_statics_;
  // Kept for their memory.
  std::vector<const Body*> chosen_;
  std::vector<Body> chosen_statics_;
  std::vector<Body> chosen_sleepers_;
  std::vector<CachedContact> chosen_contacts_;
};

}  // namespace actionnet
