#pragma once

// Rolls back and resimulates on every tick, to detect rules that keep data outside the state.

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
  std::string message;  ///< One sentence, on both success and failure.
  // Where the test failed. Not set if the test could not start.
  Tick tick{};
  /// `left` is from the first run, and `right` is from the second.
  std::optional<Difference> difference;
};

struct SyncTestOptions {
  uint32_t ticks = 3600;
  int32_t players = 0;  ///< 0 means the game's maximum, but at most 8.
  int32_t depth = 8;    ///< Ticks to roll back.
  uint64_t seed = 1;
};

/// Plays a match of `game` with its bots and server logic, and repeats the ticks with rollbacks on
/// `twin`, a second instance of the game. Players join and leave. In a room they also make choices,
/// and rounds begin on levels 0 and 1. For the last third of the match, `latecomer` replaces
/// `twin`, to act as a late-joining client. `twin` and `latecomer` must not have played before.
SyncResult sync_test(const Game& game, const Game& twin, const Game& latecomer,
                     const SyncTestOptions& options = {});
inline SyncResult sync_test(const Game& game, const Game& twin,
                            const SyncTestOptions& options = {}) {
  return sync_test(game, twin, twin, options);
}

/// The same, using copies of the game if it can be copied.
///
///     const SyncResult result = sync_test(MyGame());
///     EXPECT_TRUE(result.passed) << result.message;
template <std::derived_from<Game> G>
SyncResult sync_test(const G& game, const SyncTestOptions& options = {}) {
#ifdef __cpp_rtti  // Without RTTI, the copy could slice a derived game.
  if constexpr (std::is_copy_constructible_v<G>) {
    if (typeid(game) == typeid(G)) return sync_test(game, G(game), G(game), options);
  }
#endif
  return sync_test(game, game, options);
}

/// The same check, for a match that the caller runs.
class SyncChecker {
 public:
  /// The game must outlive this object. `depth` is clamped to between 1 and 1000.
  SyncChecker(const Game& game, const State& start, int32_t depth = SyncTestOptions{}.depth);
  SyncChecker(const Game&& game, const State& start, int32_t depth = 0) = delete;

  /// Call this after every tick, with the complete frame and the world that has just run it.
  SyncResult check(const Frame& frame, const WorldManager& first_run);

  /// Continues with another instance of the game, which must outlive this object. That instance
  /// never runs an earlier tick.
  void continue_with(const Game& game);

  /// Call this after every tick has passed. The message includes the first `WorldManager::suspect`,
  /// if there was one.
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
