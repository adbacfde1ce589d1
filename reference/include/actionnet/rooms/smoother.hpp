#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "actionnet/net/client.hpp"
#include "actionnet/rooms/picture.hpp"

namespace actionnet {

/// Computes where to draw each body. It only reads the client, so it cannot affect the match.
///
/// A body is drawn in one of two ways. A *predicted* body is drawn at the present time, with
/// corrections smoothed out. A *confirmed* body is drawn slightly in the past, where it really was.
class Smoother {
 public:
  using IsPredicted = std::function<bool(const Body&, Seat own)>;
  /// Suits a game about aiming. If players push each other, as in soccer, predict every body.
  static bool is_own(const Body& body, Seat own) { return own != Seat::none && body.owner == own; }

  explicit Smoother(IsPredicted is_predicted = is_own);
  Smoother(const Smoother& other);
  Smoother& operator=(const Smoother& other);
  ~Smoother();

  /// Call this once per rendered frame, after the client's update, and always with the same client.
  /// The picture is empty until the client has a world.
  const Picture& draw(const ActionNetClient& client, Time now);
  /// The last picture drawn. Send its `moment` with a shot, for lag compensation.
  const Picture& picture() const;
  /// How far confirmed bodies are drawn behind the newest state.
  int32_t delay_milliticks() const;

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
