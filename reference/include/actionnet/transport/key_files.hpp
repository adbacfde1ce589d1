#pragma once

// Part of the target actionnet::keys. Each error names its file.

#include <filesystem>
#include <optional>
#include <string_view>

#include "actionnet/sealing/key_pair.hpp"

namespace actionnet {

/// The folder that the environment variable ACTIONNET_KEYS names, or else the folder "actionnet"
/// where the platform keeps a user's data. It need not exist yet.
Result<std::filesystem::path> key_folder();

// The usual files, in that folder.
Result<std::filesystem::path> server_key_file();
Result<std::filesystem::path> player_key_file();
Result<std::filesystem::path> known_servers_file();

/// If there is no such file, creates it and its folders, with a new key that only its owner can
/// read. A file that everyone can read is made as private. It never replaces a file.
Result<KeyPair> load_or_create_key(const std::filesystem::path& path);

/// The servers' keys that a client remembers. The file has a line for each server, with its name,
/// such as "example.org:9050", and its key. It need not exist.
class KnownServers {
 public:
  explicit KnownServers(std::filesystem::path path) : path_(std::move(path)) {}

  /// Empty if no key is remembered for that server.
  Result<std::optional<PublicKey>> find(std::string_view server) const;
  /// Does nothing if a key is remembered already. Returns the key that is then remembered.
  Result<PublicKey> remember(std::string_view server, const PublicKey& key) const;
  /// The next connection will remember the key that it finds. False if none was remembered. This
  /// also removes a damaged line that has the server's name.
  Result<bool> forget(std::string_view server) const;

 private:
  std::filesystem::path path_;
};

}  // namespace actionnet
