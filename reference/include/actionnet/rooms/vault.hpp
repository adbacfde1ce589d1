#pragma once

// [rooms.vault] The vault stores items that are outside the match.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "actionnet/rooms/identity.hpp"
#include "actionnet/rooms/inventory.hpp"

namespace actionnet {

inline constexpr std::string_view vault_magic = "ANIV";
inline constexpr uint16_t vault_format = 1;

/// A player's key has no name. The key of a container such as a chest has a name of up to 64 bytes,
/// and usually no identity.
struct VaultKey {
  Identity identity{};
  std::string name;

  friend bool operator==(const VaultKey&, const VaultKey&) = default;
  friend bool operator<(const VaultKey& a, const VaultKey& b) {
    return a.identity != b.identity ? a.identity < b.identity : a.name.compare(b.name) < 0;
  }
};

using Vault = std::map<VaultKey, Stacks>;

/// Adds a copy of the stacks to the entry.
void deposit(Vault& vault, const VaultKey& key, Stacks stacks);
/// Moves a body's items into the vault.
void stow(Vault& vault, const VaultKey& key, const Inventories& inventories, Controls& controls,
          BodyId body);
/// Moves the items back to the body, each to its old slot if possible. Items that do not fit stay
/// in the vault.
void unpack(Vault& vault, const VaultKey& key, const Inventories& inventories, Controls& controls,
            BodyId body);

/// The schema must declare every item in the vault. `VaultFile` writes the result to disk safely.
Bytes encode_vault(const Schema& schema, const Vault& vault);
/// Items are matched by name, so the schema may be newer than the data.
Result<Vault> decode_vault(const Schema& schema, std::span<const uint8_t> bytes);

}  // namespace actionnet
