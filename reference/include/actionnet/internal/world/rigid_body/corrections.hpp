#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/world/picture.hpp"

namespace actionnet {

/// How far from its predicted place a mover is drawn.
struct Offset {
  BodyId id{};
  Vec2 position;
  int32_t turn = 0;

  static constexpr auto fields() {
    return field_list(Field{"id", &Offset::id}, Field{"position", &Offset::position},
                      Field{"turn", &Offset::turn});
  }
};

/// [rooms.corrections] Spreads the jump of a rollback over the next frames.
class Corrections {
 public:
  /// The predicted states of one tick, before and after a rollback.
  void correct(const State& before, const State& after);
  /// After `correct`, with the same states. A predicted spawn may have guessed an id that the
  /// server gave to another body, which must not slide in from where the guess was.
  void forget_replaced(const State& before, const State& after);
  /// Two confirmed states, from 1 to 128 ticks apart. What was teleported is drawn where it is.
  void cut(const State& earlier, const State& later);
  void fade(int32_t elapsed_us);

  /// In id order, and none is all 0.
  std::span<const Offset> offsets() const { return offsets_; }
  void apply(Body& body) const;

 private:
  Offset offset_of(BodyId id) const;

  std::vector<Offset> offsets_;
  std::vector<Offset> next_;  // Kept for its memory.
};

}  // namespace actionnet
