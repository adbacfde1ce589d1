#pragma once

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rooms/vault.hpp"

namespace actionnet {

/// [rooms.vault] The only format that the rooms layer has.
inline constexpr uint16_t first_vault_format = 1;

/// Gives the file's format. It fails unless that is from 1 to `newest_format`.
uint16_t read_vault_header(ByteReader& in, uint16_t newest_format);

Result<Vault> decode_vault(const Schema& schema, std::span<const uint8_t> bytes,
                           uint16_t newest_format);

/// A schema with just the items that the file lists, for a tool that lacks the game. It has none if
/// the file is damaged.
Schema schema_in_vault(std::span<const uint8_t> bytes);

}  // namespace actionnet
