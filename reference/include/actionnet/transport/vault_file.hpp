#pragma once

// It is part of actionnet::files.

#include <filesystem>

#include "actionnet/rooms/vault.hpp"

namespace actionnet {

/// An empty one if there is no such file. The error names the file.
Result<Vault> load_vault(const std::filesystem::path& path, const Schema& schema);

/// After a crash or a power cut at any moment, the file is the old one or the new, whole. It waits
/// for the disk, so a busy server calls it on another thread.
[[nodiscard]] Refusal save_vault(const std::filesystem::path& path, const Schema& schema,
                                 const Vault& vault);

}  // namespace actionnet
