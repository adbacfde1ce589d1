#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "actionnet/net/client.hpp"
#include "actionnet/rooms/picture.hpp"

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

  explicit Smoother(IsPredicted is_predicted = is_own);
  Smoother(const Smoother& other);
  Smoother& operator=(const Smoother& other);
  ~Smoother();

  /// Call it once a frame, after the client's update, and always with the same client. It is empty
  /// until that has a world.
  const Picture& draw(const ActionNetClient& client, Time now);
  /// The last that was drawn. Send its `moment` with a shot.
  const Picture& picture() const;
  /// How far confirmed bodies are drawn behind the newest state.
  int32_t delay_milliticks() const;

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
