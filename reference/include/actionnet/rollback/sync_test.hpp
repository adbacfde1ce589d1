#pragma once

// Rolls back and resimulates on every tick, to catch rules that keep something outside the state.

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include "actionnet/rollback/world_state_registry.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/world_manager.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t sync_depth = 1000;
}

struct SyncResult {
  bool passed = true;
  std::string message;  ///< One sentence, whether it passed or not.
  // Where it failed, unless it could not start.
  Tick tick{};
  std::optional<Difference>
      difference;  ///< `left` is from the first run, and `right` from the second.
};

struct SyncTestOptions {
  uint32_t ticks = 3600;
  int32_t players = 0;  ///< 0 for as many as the game has, up to 8.
  int32_t depth = 8;    ///< Ticks to roll back.
  uint64_t seed = 1;
};

/// Plays a match of `game` with its bots and server logic, and rolls it back on `twin`. Players
/// come and go. In a room they also make choices, and rounds begin on levels 0 and 1. For the last
/// third `latecomer` takes the twin's place, as a client that joins late. Neither must have played
/// yet.
SyncResult sync_test(const Game& game, const Game& twin, const Game& latecomer,
                     const SyncTestOptions& options = {});
inline SyncResult sync_test(const Game& game, const Game& twin,
                            const SyncTestOptions& options = {}) {
  return sync_test(game, twin, twin, options);
}

/// The same, with copies of the game if it can be copied.
///
///     const SyncResult result = sync_test(MyGame());
///     EXPECT_TRUE(result.passed) << result.message;
template <std::derived_from<Game> G>
SyncResult sync_test(const G& game, const SyncTestOptions& options = {}) {
#ifdef __cpp_rtti  // Without it, a copy could be of only a part of the game.
  if constexpr (std::is_copy_constructible_v<G>) {
    if (typeid(game) == typeid(G)) return sync_test(game, G(game), G(game), options);
  }
#endif
  return sync_test(game, game, options);
}

/// The same check, for a match that the caller plays.
class SyncChecker {
 public:
  /// The game must outlive this. `depth` is clamped from 1 to 1000.
  SyncChecker(const Game& game, const State& start, int32_t depth = SyncTestOptions{}.depth);
  SyncChecker(const Game&& game, const State& start, int32_t depth = 0) = delete;

  /// Call it after every tick, with the whole frame and the world that has just run it.
  SyncResult check(const Frame& frame, const WorldManager& first_run);

  /// Goes on with another copy of the game, which must outlive this. It is shown no earlier tick.
  void continue_with(const Game& game);

  /// For when every tick has passed. Its message has the first `WorldManager::suspect`, if there
  /// was one.
  SyncResult conclusion() const;

 private:
  struct PastTick {
    Frame frame;
    std::vector<Effect> effects;
  };

  SyncResult run_again(size_t depth);

  WorldManager second_run_;
  RingBuffer<PastTick> past_;
  WorldStateRegistry snapshots_;
  Tick now_;
  size_t checked_ = 0;
  Refusal suspect_;
};

}  // namespace actionnet
