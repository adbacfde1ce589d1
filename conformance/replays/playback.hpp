#pragma once

// Replay files, and playing them on an oracle.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rollback/replay.hpp"
#include "actionnet/world/effect.hpp"
#include "replays/requests.hpp"
#include "runner/ports/oracle.hpp"

namespace actionnet::kit {

struct ReplayFile {
  std::string name;  ///< Its path, for messages.
  size_t bytes = 0;
  Replay replay;
};

/// By its first bytes, or else by its extension.
bool is_replay_file(const std::filesystem::path& path);

/// Throws InputError.
ReplayFile read_replay_file(const std::filesystem::path& path);

/// A sentence and a newline if it was cut short; otherwise empty.
std::string cut_short_note(const ReplayFile& file);

/// Throws InputError if the oracle does not know the replay's game, and is the refusal if it has
/// another build of it.
[[nodiscard]] Refusal check_game_of(const ReplayFile& file, Oracle& oracle);

/// Throws InputError if an adapter's result for one tick says that too many bodies overlapped.
void refuse_overcrowding(const Json& tick);

/// Plays a replay on an oracle that has its game. An oracle serves one at a time.
class Playback {
 public:
  /// It starts at the last keyframe that is not after `position`.
  Playback(Oracle& oracle, const Replay& replay, size_t position = 0);

  size_t position() const { return cursor_.position(); }
  /// Plays on to `position`, and gives the first position on the way at which the oracle's hash is
  /// not the recorded one. It may then have stopped early, though not before that position.
  std::optional<size_t> play_to(size_t position);

  State state() { return oracle_.state_of("w"); }
  /// Of the tick that was played last.
  std::vector<Effect> effects();

 private:
  Oracle& oracle_;
  const Replay& replay_;
  ReplayCursor cursor_;
};

}  // namespace actionnet::kit
