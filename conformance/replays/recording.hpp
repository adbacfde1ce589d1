#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <utility>

#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/transport/file_lock.hpp"

namespace actionnet::kit {

/// A replay on its way to a file. Each record reaches the file as it is made, so that a run that is
/// killed leaves one that plays. An older replay there is set aside until the new one is whole, and
/// put back if that never is. Nothing else can record to the file meanwhile.
class Recording {
 public:
  /// Throws InputError, also if another kind of file is there.
  Recording(std::filesystem::path path, const Schema& schema, const State& start,
            const RecordingOptions& options = {});
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { put_back_older(); }

  /// The older replay keeps the name that it was set aside under. Gives that, or an empty path.
  std::filesystem::path keep_older() { return std::exchange(older_, {}); }
  /// It never throws, so that a full disk need not end a match.
  void add(const Frame& frame, const State& after) { writer_->add(frame, after); }
  /// Empty while all is well.
  const std::string& failure() const { return failure_; }
  /// If the file has been removed, moved or replaced meanwhile, it is written again, with a number
  /// if its name is taken. Throws InputError if anything could not be written.
  void finish(const State& last);

 private:
  void append(std::span<const uint8_t> bytes);
  void lock_and_set_older_aside();
  void put_back_older() const;
  void write_again_if_gone();

  std::filesystem::path path_;
  std::optional<FileLock> lock_;  // A pipe or a device has none.
  std::filesystem::path older_;
  std::fstream file_;
  std::string failure_;
  std::optional<ReplayWriter> writer_;
};

}  // namespace actionnet::kit
