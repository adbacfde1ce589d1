#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "actionnet/rollback/replay_writer.hpp"

namespace actionnet::kit {

/// `path` itself if nothing is there, and otherwise the first free one of "name.2.ext",
/// "name.3.ext" and so on.
std::filesystem::path unused_name(const std::filesystem::path& path);

/// Moves a replay that is at `path` to an unused name, and gives that.
std::optional<std::filesystem::path> keep_older_replay(const std::filesystem::path& path);

/// A replay on its way to a file. Each record reaches the file as it is made, so that a run that is
/// killed leaves one that plays. An older replay there is set aside until the new one is whole, and
/// put back if that never is.
class Recording {
 public:
  /// Throws InputError, also if another kind of file is there.
  Recording(std::filesystem::path path, const Schema& schema, const State& start,
            const RecordingOptions& options = {});
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { put_back_older(); }

  /// It never throws, so that a full disk need not end a match.
  void add(const Frame& frame, const State& after) { writer_->add(frame, after); }
  /// Empty while all is well.
  const std::string& failure() const { return failure_; }
  /// Throws InputError if anything could not be written.
  void finish(const State& last);

 private:
  void append(std::span<const uint8_t> bytes);
  void put_back_older() const;

  std::filesystem::path path_;
  std::filesystem::path older_;
  std::ofstream file_;
  std::string failure_;
  std::optional<ReplayWriter> writer_;
};

}  // namespace actionnet::kit
