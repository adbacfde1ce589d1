#include "adapter/layers/identities/identities_operations.hpp"

#include "adapter/layers/net/net_sides.hpp"
#include "adapter/layers/rooms/room_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Json owners_of(const Vault& vault) {
  return list_of(vault.owners, [](const auto& one) {
    return to_json(Owner{one.first, one.second});
  });
}

Answer write_owned_vault(const Game& game, const std::vector<VaultEntry>& entries,
                         const std::vector<Owner>& owners) {
  Vault vault = vault_of(entries);
  for (const Owner& owner : owners) vault.owners[owner.identity] = owner.key;
  return {to_hex(encode_vault(game.schema(), vault))};
}

Answer read_owned_vault(const Game& game, const Hex& file) {
  const Result<Vault> vault = decode_vault(game.schema(), file.bytes);
  if (!vault) return answer_of(vault.error());
  return {{{"entries", to_json(entries_of(*vault))}, {"owners", owners_of(*vault)}}};
}

Answer load_owned_vault(OpenSide& side, const Hex& file, int32_t most_owners) {
  if (side.room == nullptr) return not_for_this_side();
  const Result<Vault> vault = decode_vault(side.server->world().game().schema(), file.bytes);
  if (!vault) return answer_of(vault.error());
  side.room->vault = *vault;
  side.room->options.owners = most_owners;
  return {};
}

void add_identities_operations(Operations& operations, const Sides& sides, const Games& games) {
  operations["identities.key"] =
      sides.on<PeerId, PublicKey>([](OpenSide& side, PeerId peer, const PublicKey& key) {
        side.keys[peer] = key;
        return Answer{};
      });
  operations["identities.load"] = sides.on<Hex, int32_t>(load_owned_vault);
  operations["identities.owners"] = sides.on([](OpenSide& side) {
    return side.room != nullptr ? Answer{owners_of(side.room->vault)} : not_for_this_side();
  });
  operations["identities.write_vault"] =
      on_game<std::vector<VaultEntry>, std::vector<Owner>>(games, write_owned_vault);
  operations["identities.read_vault"] = on_game<Hex>(games, read_owned_vault);
}

}  // namespace

Layer identities_layer() {
  const auto add = [](OperationTable& table) {
    add_identities_operations(table.operations, table.handles<OpenSide>(), table.games);
  };
  return {.name = "identities", .order = 130, .add_operations = add};
}

}  // namespace actionnet::kit
