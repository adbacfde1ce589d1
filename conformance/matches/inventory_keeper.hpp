#pragma once

#include <cstdint>
#include <filesystem>
#include <future>

#include "actionnet/rooms/room.hpp"

namespace actionnet::kit {

/// Keeps a room's inventories in a file, without making the match wait for the disk.
class InventoryKeeper {
 public:
  /// Loads the room's vault, and throws InputError if the file cannot be read or written. The
  /// schema and the room must outlive this.
  InventoryKeeper(std::filesystem::path path, const Schema& schema, Room& room);

  /// Begins a save every few seconds, if anything has changed. Gives the failure of an earlier one,
  /// unless the one before that failed too.
  [[nodiscard]] Refusal update(const GameView& present, int64_t elapsed_us);
  /// Saves, and waits.
  [[nodiscard]] Refusal finish(const GameView& present);

 private:
  std::filesystem::path path_;
  const Schema& schema_;
  const Room& room_;
  Vault saved_;
  int64_t due_us_ = 0;
  bool has_failed_ = false;
  std::future<Refusal> saving_;  // Last, since its thread reads the others.
};

}  // namespace actionnet::kit
