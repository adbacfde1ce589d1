#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <string>

#include "actionnet/rooms/room.hpp"
#include "actionnet/transport/vault_file.hpp"

namespace actionnet::kit {

/// Keeps a room's inventories in a file, without making the match wait for the disk.
class InventorySaver {
 public:
  /// Locks the file and loads the room's vault. Throws InputError if another server has the file,
  /// or if it cannot be read or written. The schema and the room must outlive this.
  InventorySaver(const std::filesystem::path& path, const Schema& schema, Room& room);

  /// Begins a save every few seconds, if anything has changed or the last one failed. Gives a line
  /// for the log, or nothing: when a save fails, once a minute while they do, and when one works
  /// again.
  [[nodiscard]] std::string update(const GameView& present, int64_t elapsed_us);
  /// After a join, so that a crash does not leave a newly claimed identity to a stranger.
  void save_soon() { is_urgent_ = true; }
  /// Saves, and waits. If that keeps failing it saves a copy among the temporary files, which the
  /// error names.
  [[nodiscard]] Refusal finish(const GameView& present);

 private:
  std::string news_of(const Refusal& outcome);

  VaultFile file_;
  std::filesystem::path name_;
  const Schema& schema_;
  const Room& room_;
  Vault saved_;
  int64_t due_us_ = 0;
  bool is_urgent_ = false;
  int64_t failures_ = 0;         // In a row.
  std::future<Refusal> saving_;  // Last, since its thread reads the others.
};

}  // namespace actionnet::kit
