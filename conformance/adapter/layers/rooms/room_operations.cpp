// The rooms layer's operations for inventories, packets and letters.

#include "adapter/layers/rooms/room_operations.hpp"

#include <algorithm>

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/requests.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/rooms/vault_codec.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/rooms/operation_groups.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

// `change(game, controls)` gives the answer's other members.
Answer changing(OpenWorld& world, auto change) {
  const RoomGame* game = room_game_of(world.manager.game());
  if (game == nullptr) return bad_request("its game has no room");
  State state = world.manager.state();
  Workspace workspace;
  Simulation controls(*game, state, workspace);
  const std::optional<Settlement> settlement = change(*game, controls);
  world.manager.restore(state);
  if (!settlement) return hash_of(world);
  return {{{"outcome", to_json(settlement->outcome)},
           {"step", settlement->step},
           {"hash", hash_of(world).ok}}};
}

void add_transactions(Operations& operations, const Worlds& worlds) {
  operations["rooms.request"] =
      worlds.on<Seat, Transaction>([](OpenWorld& world, Seat seat, const Transaction& steps) {
        return changing(world, [&](const RoomGame& game, Controls& controls) {
          return carry_out_request(game, controls, seat, steps, [&] {
            return game.make_room_logic()->allows(controls, seat, steps);
          });
        });
      });
  operations["rooms.transact"] =
      worlds.on<Transaction>([](OpenWorld& world, const Transaction& steps) {
        return changing(world, [&](const RoomGame& game, Controls& controls) {
          return game.inventories().transact(controls, steps);
        });
      });
  operations["rooms.shut"] = worlds.on([](OpenWorld& world) {
    return changing(world, [](const RoomGame& game, Controls& controls) {
      close_what_is_out_of_reach(game, controls);
      return std::nullopt;
    });
  });
  operations["rooms.turns"] =
      taking<Tick, std::vector<Seat>>([](Tick tick, std::vector<Seat> seats) {
        std::sort(seats.begin(), seats.end(),
                  [tick](Seat a, Seat b) { return turn_of(a, tick) < turn_of(b, tick); });
        return Answer{to_json(seats)};
      });
}

Answer write_vault(const Game& game, const std::vector<VaultEntry>& entries) {
  return {to_hex(encode_vault(game.schema(), vault_of(entries)))};
}

Answer read_vault(const Game& game, const Hex& file) {
  const Result<Vault> vault = decode_vault(game.schema(), file.bytes, first_vault_format);
  if (!vault) return answer_of(vault.error());
  return {to_json(entries_of(*vault))};
}

void add_room_operations(Operations& operations, const Worlds& worlds, const Games& games) {
  add_transactions(operations, worlds);
  operations["rooms.write_vault"] = on_game<std::vector<VaultEntry>>(games, write_vault);
  operations["rooms.read_vault"] = on_game<Hex>(games, read_vault);
  operations["rooms.encode"] = taking<RoomPacket>(
      [](const RoomPacket& packet) { return Answer{to_hex(encode_room_packet(packet))}; });
  operations["rooms.decode"] =
      taking<Hex>([](const Hex& hex) { return answer_from(decode_room_packet(hex.bytes)); });
  operations["rooms.write_letter"] =
      taking<Letter>([](const Letter& letter) { return Answer{to_hex(encode_letter(letter))}; });
  operations["rooms.read_letter"] =
      taking<Hex>([](const Hex& hex) { return answer_from(decode_letter(hex.bytes)); });
  operations["rooms.write_values"] = on_game<MessageId, Arguments>(
      games, [](const Game& game, MessageId id, const Arguments& values) {
        const Result<Bytes> bytes = encode_values(game.schema(), id, values);
        return bytes ? Answer{to_hex(*bytes)} : answer_of(bytes.error());
      });
  operations["rooms.read_values"] =
      on_game<MessageId, Hex>(games, [](const Game& game, MessageId id, const Hex& hex) {
        return answer_from(decode_values(game.schema(), id, hex.bytes));
      });
}

}  // namespace

Layer rooms_layer() {
  const auto add = [](OperationTable& table) {
    add_room_operations(table.operations, table.handles<OpenWorld>(), table.games);
    add_view_operations(table.operations, table.games);
    add_member_operations(table.operations, table.handles<OpenSide>(), table.games);
  };
  return {.name = "rooms", .order = 80, .add_operations = add};
}

}  // namespace actionnet::kit
