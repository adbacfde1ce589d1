#pragma once

// It is part of actionnet::files.

#include <filesystem>
#include <utility>

#include "actionnet/rooms/vault.hpp"
#include "actionnet/transport/file_lock.hpp"

namespace actionnet {

/// A server's file of inventories. While it is open, no other server can open it or save to it.
/// Each error names the file.
class VaultFile {
 public:
  /// The file need not exist. It refuses a file of another kind.
  static Result<VaultFile> open(const std::filesystem::path& path);

  /// An empty vault if there is no file yet.
  Result<Vault> load(const Schema& schema) const;
  /// After a crash or a power cut at any moment, the file is the old one or the new, whole. It
  /// waits for the disk, so a busy server calls it on another thread.
  [[nodiscard]] Refusal save(const Schema& schema, const Vault& vault) const;

 private:
  VaultFile(std::filesystem::path path, FileLock lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  FileLock lock_;
};

/// For a tool that only reads the file, which a server may have open.
Result<Vault> load_vault(const std::filesystem::path& path, const Schema& schema);
/// Opens the file, saves and closes it.
[[nodiscard]] Refusal save_vault(const std::filesystem::path& path, const Schema& schema,
                                 const Vault& vault);

}  // namespace actionnet
