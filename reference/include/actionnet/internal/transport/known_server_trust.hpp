#pragma once

// Part of the target actionnet::keys.

#include <filesystem>

#include "actionnet/internal/transport/sealed_sides.hpp"

namespace actionnet {

/// The trust of a client that remembers servers' keys in that file.
Result<ServerTrust> trust_on_first_use(const std::filesystem::path& known_servers,
                                       const std::string& server);

/// Creates the folders that are missing above `file`. Only its owner can open the last of them.
std::error_code create_folders_for(const std::filesystem::path& file);

}  // namespace actionnet
