#pragma once

// Part of the target actionnet::files.

#include <filesystem>
#include <utility>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// The exclusive right to write one file, across all processes. The system releases the lock if the
/// process is killed. The lock is a hidden file, ".NAME.lock", beside the locked file, so it stays
/// valid while the locked file is renamed or replaced.
class FileLock {
 public:
  /// Does not block. The file need not exist, but its folder must. An error names the file.
  static Result<FileLock> take(const std::filesystem::path& path);
  static bool is_taken(const std::filesystem::path& path);

  FileLock(FileLock&& other) noexcept
      : file_(std::move(other.file_)), handle_(std::exchange(other.handle_, no_handle)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(file_, other.file_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~FileLock();

  /// The locked file's absolute path, with links followed.
  const std::filesystem::path& file() const { return file_; }

 private:
  static constexpr int no_handle = -1;

  FileLock(std::filesystem::path file, int handle) : file_(std::move(file)), handle_(handle) {}

  std::filesystem::path file_;
  int handle_;
};

/// The absolute path that a write to `path` would go to. Follows every link, even a link whose
/// target does not exist yet.
std::filesystem::path resolved_path(const std::filesystem::path& path);

}  // namespace actionnet
