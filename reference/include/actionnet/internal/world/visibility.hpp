#pragma once

#include <optional>

#include "actionnet/world/effect.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

struct Viewer {
  Seat seat{};  ///< None for a spectator.
  Seat
      watching{};  ///< Whose surroundings it sees, without that player's secrets. None for its own.

  static constexpr auto fields() {
    return field_list(Field{"seat", &Viewer::seat}, Field{"watching", &Viewer::watching});
  }
};

/// Whether `point` is within `distance` of a rectangle with that centre and those half sizes.
bool is_close(Vec2 centre, Vec2 extents, int64_t distance, Vec2 point);

/// [rooms.near] What one viewer may see of one state. Sections ask it about their records.
class Visibility {
 public:
  const Schema& schema() const { return schema_; }
  const World& world() const { return world_; }
  Seat seat() const { return seat_; }
  /// Nothing for a viewer who is nowhere, such as a player with no body.
  const std::optional<Vec2>& viewpoint() const { return viewpoint_; }

  bool is_own(Seat owner) const { return seat_ != Seat::none && owner == seat_; }
  /// Within the room's radius, if it has one.
  bool is_near(Vec2 point) const;
  bool shows(const Effect& effect) const;

  // The game decides these, for the audiences `custom` and `opener`.
  virtual bool custom_shows(const Body& body, bool is_near) const = 0;
  virtual bool custom_shows(const Effect& effect, bool is_near) const = 0;
  virtual bool has_opened(BodyId body) const = 0;

 protected:
  /// The schema and the state must outlive this.
  Visibility(const Schema& schema, const State& state, Viewer viewer);
  ~Visibility() = default;

 private:
  const Schema& schema_;
  const World& world_;
  Seat seat_;
  std::optional<Vec2> viewpoint_;
};

}  // namespace actionnet
