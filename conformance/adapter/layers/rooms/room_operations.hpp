#pragma once

// The arguments of the rooms layer's operations, which the generator uses too.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rollback/clock.hpp"
#include "actionnet/rooms/inventory.hpp"
#include "actionnet/rooms/message.hpp"
#include "actionnet/rooms/vault.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

struct RoomSetup {
  bool lobby = false;
  bool late = true;
  int32_t grace_ms = 2000;
  uint8_t spectators = 1;

  static constexpr auto fields() {
    return field_list(Field{"lobby", &RoomSetup::lobby}, Field{"late", &RoomSetup::late},
                      Field{"grace_ms", &RoomSetup::grace_ms},
                      Field{"spectators", &RoomSetup::spectators});
  }
};

struct JoinSetup {
  Identity identity{};
  Token token;
  bool spectator = false;
  std::string name;
  Hex ticket;

  static constexpr auto fields() {
    return field_list(Field{"identity", &JoinSetup::identity}, Field{"token", &JoinSetup::token},
                      Field{"spectator", &JoinSetup::spectator}, Field{"name", &JoinSetup::name},
                      Field{"bytes", &JoinSetup::ticket});
  }
};

struct PlayheadStep {
  Time time{};
  std::optional<Tick> tick;

  static constexpr auto fields() {
    return field_list(Field{"time", &PlayheadStep::time}, Field{"tick", &PlayheadStep::tick});
  }
};

/// `{id, position, angle}` for each.
Json movers_in(const Picture& picture);

struct VaultEntry {
  Identity identity{};
  std::string name;
  Stacks stacks;

  static constexpr auto fields() {
    return field_list(Field{"identity", &VaultEntry::identity}, Field{"name", &VaultEntry::name},
                      Field{"stacks", &VaultEntry::stacks});
  }
};

inline Vault vault_of(const std::vector<VaultEntry>& entries) {
  Vault vault;
  for (const VaultEntry& entry : entries) vault[{entry.identity, entry.name}] = entry.stacks;
  return vault;
}

inline std::vector<VaultEntry> entries_of(const Vault& vault) {
  std::vector<VaultEntry> entries;
  for (const auto& [key, stacks] : vault) entries.push_back({key.identity, key.name, stacks});
  return entries;
}

}  // namespace actionnet::kit
