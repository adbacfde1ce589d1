#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "actionnet/internal/rooms/corrections.hpp"
#include "actionnet/internal/rooms/interpolation_clock.hpp"
#include "actionnet/net/client.hpp"

namespace actionnet {

/// Says where to draw each body. It only reads the client, so it cannot affect the match.
///
/// A body is drawn either *predicted*, in the present and with corrections blended away, or
/// *confirmed*, a little in the past and where it really was.
class Smoother {
 public:
  using IsPredicted = std::function<bool(const Body&, Seat own)>;
  /// For a game of aiming. In one of pushing each other, as soccer is, predict everything.
  static bool is_own(const Body& body, Seat own) { return own != Seat::none && body.owner == own; }

  explicit Smoother(IsPredicted is_predicted = is_own) : is_predicted_(std::move(is_predicted)) {}

  /// Call it once a frame, after the client's update, and always with the same client. It is empty
  /// until that has a world.
  const Picture& draw(const ActionNetClient& client, Time now);
  /// The last that was drawn. Send its `moment` with a shot.
  const Picture& picture() const { return picture_; }
  /// How far confirmed bodies are drawn behind the newest state.
  int32_t delay_milliticks() const {
    return interpolation_clock_ ? milliticks_in(interpolation_clock_->delay()) : 0;
  }

 private:
  void take_ghost(const State& ghost, Time now);
  void draw_confirmed(Time now);
  void draw_predicted(const Predictor& world, Q20 fraction, Seat own);

  IsPredicted is_predicted_;
  RingBuffer<State> confirmed_{limits::blended_ticks};
  std::optional<InterpolationClock> interpolation_clock_;
  Corrections corrections_;
  std::optional<Time> last_drawn_;
  State last_predicted_;
  Picture picture_;
  Picture predicted_;  // Kept for its memory.
};

}  // namespace actionnet
