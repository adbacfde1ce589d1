#pragma once

// It is part of actionnet::files.

#include <filesystem>
#include <utility>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// The right to write one file, which one holder has at a time, in any process. The system releases
/// it if the process is killed. It is a hidden file beside that file, ".NAME.lock", so it lasts
/// while the file itself is renamed or replaced.
class FileLock {
 public:
  /// It does not wait. The file need not exist, but its folder must. The error names the file.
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

/// Where a write to `path` would go: absolute, and with every link followed, even one whose target
/// does not exist yet.
std::filesystem::path resolved_path(const std::filesystem::path& path);

}  // namespace actionnet
