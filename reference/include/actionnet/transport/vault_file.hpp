#pragma once

// Part of the target actionnet::files.

#include <filesystem>
#include <utility>

#include "actionnet/rooms/vault.hpp"
#include "actionnet/transport/file_lock.hpp"

namespace actionnet {

/// The file in which a server stores inventories. While it is open, no other server can open it or
/// save to it. Each error names the file.
class VaultFile {
 public:
  /// The file need not exist. Fails if it exists and is not a vault file.
  static Result<VaultFile> open(const std::filesystem::path& path);

  /// Returns an empty vault if the file does not exist yet.
  Result<Vault> load(const Schema& schema) const;
  /// Atomic: after a crash or a power cut at any moment, the file has either the complete old
  /// contents or the complete new contents. Waits for the disk, so a busy server should call it on
  /// another thread.
  [[nodiscard]] Refusal save(const Schema& schema, const Vault& vault) const;

 private:
  VaultFile(std::filesystem::path path, FileLock lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  FileLock lock_;
};

/// For a tool that only reads the file. A server may have the file open at the same time.
Result<Vault> load_vault(const std::filesystem::path& path, const Schema& schema);
/// Opens the file, saves and closes it.
[[nodiscard]] Refusal save_vault(const std::filesystem::path& path, const Schema& schema,
                                 const Vault& vault);

}  // namespace actionnet
