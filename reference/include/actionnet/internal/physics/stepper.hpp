#pragma once

#include <memory>
#include <optional>
#include <span>

#include "actionnet/internal/physics/level.hpp"
#include "actionnet/physics/collision_manager.hpp"

namespace actionnet {

/// One code path and its working memory. Games use CollisionManager.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// [physics.tick] Nothing if the world is past `limits::pairs` or `limits::overlaps`. Then no
  /// body has moved, though some may have woken, and this must not be used again.
  virtual std::optional<std::span<const Event>> step(World& world) = 0;
  /// Queries share it.
  virtual Level& level() = 0;
};

struct CollisionManager::Impl {
  std::unique_ptr<Stepper> stepper;
  CodePath path;
};

/// What `limits::pairs` takes. A body with a plain shape is one piece.
size_t count_awake_pieces(const World& world);

/// The plain one if `path` is not available.
std::unique_ptr<Stepper> make_stepper(CodePath path);

std::unique_ptr<Stepper> make_plain_stepper();
std::unique_ptr<Stepper> make_avx2_stepper();

}  // namespace actionnet
