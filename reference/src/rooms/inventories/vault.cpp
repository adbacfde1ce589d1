// [rooms.vault]

#include "actionnet/rooms/vault.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/rooms/inventory_variables.hpp"

namespace actionnet {
namespace {

void trim(Stacks& stacks) {
  while (!stacks.empty() && stacks.back() == Stack{}) stacks.pop_back();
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

}  // namespace actionnet
