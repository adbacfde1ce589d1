// [rooms.vault]

#include "actionnet/internal/rooms/vault_codec.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/math/hash.hpp"

namespace actionnet {
namespace {

// The file's items, and which of the game's each is.
using ItemNames = std::vector<std::pair<std::string, ItemId>>;

ItemNames read_item_names(ByteReader& in, const Schema& schema) {
  std::map<std::string_view, ItemId> declared;
  for (size_t i = 0; i < schema.items.size(); ++i) {
    declared[schema.items[i].name] = static_cast<ItemId>(i + 1);
  }
  ItemNames names;
  for (int left = in.read<uint16_t>(); left > 0 && !in.refusal(); --left) {
    const auto name = in.read<std::string>();
    const auto found = declared.find(name);
    names.emplace_back(name, found != declared.end() ? found->second : ItemId::none);
  }
  return names;
}

Stack read_stack(ByteReader& in, const ItemNames& names) {
  const auto stack = in.read<Stack>();
  if (stack == Stack{}) return stack;
  if (stack.item == ItemId::none || raw(stack.item) > names.size() || stack.count < 1) {
    in.fail(ErrorCode::malformed, "a stack has no item, or no count");
    return {};
  }
  const auto& [name, item] = names[raw(stack.item) - 1];
  if (item == ItemId::none) {
    in.fail(ErrorCode::undeclared, "it holds the item \"" + made_plain(name, limits::name_bytes) +
                                       "\", which this game does not declare");
  }
  return {item, stack.count};
}

void read_entry(ByteReader& in, const ItemNames& names, Vault& vault) {
  const VaultKey key{in.read<Identity>(), in.read<std::string>()};
  if (key.name.size() > limits::name_bytes || (!vault.empty() && !(vault.rbegin()->first < key))) {
    in.fail(ErrorCode::malformed, "an entry is out of order, or its name is too long");
  }
  Stacks& stacks = vault[key];
  for (auto left = in.read<uint32_t>(); left > 0 && !in.refusal(); --left) {
    stacks.push_back(read_stack(in, names));
  }
}

// [identities.vault]
void write_owners(Bytes& out, const Vault& vault) {
  write_value(out, static_cast<uint32_t>(vault.owners.size()));
  for (const auto& [identity, key] : vault.owners) {
    write_value(out, identity);
    write_value(out, key.bytes);
  }
}

// [identities.vault]
void read_owners(ByteReader& in, Vault& vault) {
  auto left = in.read<uint32_t>();
  if (left == 0) in.fail(ErrorCode::malformed, "it is in format 2, but has no owners");
  for (; left > 0 && !in.refusal(); --left) {
    const auto identity = in.read<Identity>();
    if (!vault.owners.empty() && identity <= vault.owners.rbegin()->first) {
      in.fail(ErrorCode::malformed, "an owner is out of order");
    }
    vault.owners[identity].bytes = in.read<decltype(PublicKey::bytes)>();
  }
}

}  // namespace

uint16_t read_vault_header(ByteReader& in, uint16_t newest_format) {
  if (in.remaining() < vault_magic.size() || in.read_tag() != vault_magic) {
    in.fail(ErrorCode::malformed, "it does not begin as a file of inventories does");
  }
  const auto format = in.read<uint16_t>();
  // [identities.vault]
  if (format < first_vault_format || format > newest_format) {
    in.fail(ErrorCode::unknown_version, about_another_format(format, newest_format));
  }

  return format;
}

Schema schema_in_vault(std::span<const uint8_t> bytes) {
  ByteReader in(bytes);
  read_vault_header(in, vault_format);
  Schema schema;
  for (const auto& [name, item] : read_item_names(in, {})) schema.items.push_back({name});
  return schema;
}

Bytes encode_vault(const Schema& schema, const Vault& vault) {
  Bytes out;
  write_chars(out, vault_magic);
  write_value(out, vault.owners.empty() ? first_vault_format : vault_format);  // [identities.vault]
  write_value(out, static_cast<uint16_t>(schema.items.size()));
  for (const ItemDef& item : schema.items) write_value(out, item.name);
  write_value(out, static_cast<uint32_t>(vault.size()));
  for (const auto& [key, stacks] : vault) {
    write_value(out, key.identity);
    write_value(out, key.name);
    write_value(out, static_cast<uint32_t>(stacks.size()));
    write_all(out, stacks);
  }
  if (!vault.owners.empty()) write_owners(out, vault);  // [identities.vault]
  write_value(out, xxhash32(out));
  return out;
}

Result<Vault> decode_vault(const Schema& schema, std::span<const uint8_t> bytes) {
  return decode_vault(schema, bytes, vault_format);
}

Result<Vault> decode_vault(const Schema& schema, std::span<const uint8_t> bytes,
                           uint16_t newest_format) {
  ByteReader file(bytes);
  const uint16_t format = read_vault_header(file, newest_format);
  if (file.refusal()) return *file.refusal();
  ByteReader in(file.take(file.remaining() - std::min(file.remaining(), sizeof(uint32_t))));
  const uint32_t hash = xxhash32(bytes.first(bytes.size() - file.remaining()));
  if (file.read<uint32_t>() != hash || file.refusal()) {
    return Error{ErrorCode::bad_checksum,
                 "its checksum does not match, so it has been damaged or cut short"};
  }
  const ItemNames names = read_item_names(in, schema);
  Vault vault;
  for (auto left = in.read<uint32_t>(); left > 0 && !in.refusal(); --left) {
    read_entry(in, names, vault);
  }
  if (format > first_vault_format) read_owners(in, vault);  // [identities.vault]
  in.expect_end();
  if (in.refusal()) return *in.refusal();
  return vault;
}

}  // namespace actionnet
