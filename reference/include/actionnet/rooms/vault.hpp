#pragma once

// [rooms.vault] The vault stores items that are outside the match.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "actionnet/net/public_key.hpp"
#include "actionnet/rooms/identity.hpp"
#include "actionnet/rooms/inventory.hpp"

namespace actionnet {

inline constexpr std::string_view vault_magic = "ANIV";
/// The newest. A vault with no owners is written in format 1.
inline constexpr uint16_t vault_format = 2;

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

/// The stored items, and whose each identity is. Keep the two together, wherever you save them.
struct Vault : std::map<VaultKey, Stacks> {
  using map::map;

  /// [identities.owners] The only key that may use each identity. To move a player to a new key,
  /// assign it. To give the identity to the next key that claims it, erase it.
  std::map<Identity, PublicKey> owners;

  friend bool operator==(const Vault& a, const Vault& b) {
    return static_cast<const map&>(a) == static_cast<const map&>(b) && a.owners == b.owners;
  }
};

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
