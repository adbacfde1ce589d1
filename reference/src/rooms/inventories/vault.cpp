// [rooms.vault]

#include "actionnet/rooms/vault.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/rooms/inventory_variables.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet {
namespace {

void trim(Stacks& stacks) {
  while (!stacks.empty() && stacks.back() == Stack{}) stacks.pop_back();
}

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

}  // namespace

void deposit(Vault& vault, const VaultKey& key, Stacks stacks) {
  if (key.name.size() > limits::name_bytes) {
    panic("a name in a vault has at most 64 bytes: " + key.name);
  }
  trim(stacks);
  if (stacks.empty()) return;
  // What was left over goes last, so that the body's own keep their slots.
  Stacks& kept = vault[key];
  std::erase(kept, Stack{});
  kept.insert(kept.begin(), stacks.begin(), stacks.end());
}

void stow(Vault& vault, const VaultKey& key, const Inventories& inventories, Controls& controls,
          BodyId body) {
  const Stacks stacks = inventories.stacks_of(controls, body);
  deposit(vault, key, stacks);
  write_stacks(inventories, controls, body, Stacks(stacks.size()));
}

void unpack(Vault& vault, const VaultKey& key, const Inventories& inventories, Controls& controls,
            BodyId body) {
  const auto found = vault.find(key);
  if (found == vault.end()) return;
  Stacks& kept = found->second;
  Stacks stacks = inventories.stacks_of(controls, body);
  for (size_t i = 0; i < std::min(kept.size(), stacks.size()); ++i) {
    if (stacks[i] == Stack{} && kept[i].count <= inventories.stack_limit(kept[i].item)) {
      std::swap(stacks[i], kept[i]);
    }
  }
  for (Stack& stack : kept) {
    stack.count = inventories.pour(stacks, stack);
    if (stack.count == 0) stack = {};
  }
  write_stacks(inventories, controls, body, stacks);
  trim(kept);
  if (kept.empty()) vault.erase(found);
}

Bytes encode_vault(const Schema& schema, const Vault& vault) {
  Bytes out;
  write_chars(out, vault_magic);
  write_value(out, vault_format);
  write_value(out, static_cast<uint16_t>(schema.items.size()));
  for (const ItemDef& item : schema.items) write_value(out, item.name);
  write_value(out, static_cast<uint32_t>(vault.size()));
  for (const auto& [key, stacks] : vault) {
    write_value(out, key.identity);
    write_value(out, key.name);
    write_value(out, static_cast<uint32_t>(stacks.size()));
    write_all(out, stacks);
  }
  write_value(out, xxhash32(out));
  return out;
}

Result<Vault> decode_vault(const Schema& schema, std::span<const uint8_t> bytes) {
  ByteReader file(bytes);
  file.expect_header(vault_magic, vault_format, "a file of inventories");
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
  in.expect_end();
  if (in.refusal()) return *in.refusal();
  return vault;
}

}  // namespace actionnet
