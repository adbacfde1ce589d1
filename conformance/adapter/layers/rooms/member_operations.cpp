// The rooms layer's operations on a server or a client.

#include "adapter/layers/net/net_sides.hpp"
#include "adapter/layers/rooms/operation_groups.hpp"
#include "adapter/layers/rooms/room_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

std::function<void(const Message&)> noting_messages(OpenSide& side) {
  return [&side](const Message& message) {
    side.messages.push_back({{"from", to_json(message.from)},
                             {"number", raw(message.id)},
                             {"values", to_json(message.values)}});
  };
}

void open_member(OpenSide& side, const RoomGame& game, const JoinSetup& join, Time now) {
  const auto note_answers = [&side](const InventoryNews& news) {
    for (const ItemAnswer& answer : news.answers) side.answers.push_back(to_json(answer));
  };
  auto client = std::make_unique<RoomClient>(
      game, now, Profile{join.identity, join.name, join.spectator, join.ticket.bytes, join.token},
      RoomListeners{.on_message = noting_messages(side), .on_inventory = note_answers},
      specified_client, listeners_for(side));
  side.membership = &client->room();
  side.client = std::move(client);
}

Answer news_of(OpenSide& side) {
  if (side.room == nullptr && side.membership == nullptr) return bad_request("it has no room");
  const bool is_known = side.room != nullptr || side.membership->has_roster();
  const Roster& roster = side.room != nullptr ? side.room->roster() : side.membership->roster();
  const Round round = side.room != nullptr ? side.room->round() : side.membership->round();
  return {
      {{"roster", is_known ? to_json(std::vector(roster.begin(), roster.end())) : Json::array()},
       {"round", is_known ? to_json(round) : Json{}},
       {"messages", taken(side.messages)},
       {"answers", taken(side.answers)}}};
}

Answer send_message(OpenSide& side, Identity to, MessageId id, const Arguments& values) {
  if (side.room == nullptr && side.membership == nullptr) return bad_request("it has no room");
  const Refusal refusal = side.room != nullptr ? side.room->send(id, values, to)
                                               : side.membership->send(id, values, to);
  return refusal ? answer_of(*refusal) : Answer{};
}

Answer start_next_round(OpenSide& side, int32_t level, uint16_t delay) {
  if (side.room == nullptr) return not_for_this_side();
  if (level == -1) side.room->return_to_lobby(delay);
  if (level != -1) side.room->start_round(level, delay);
  return {};
}

}  // namespace

void add_member_operations(Operations& operations, const Sides& sides, const Games& games) {
  operations["rooms.server"] = taking<std::string, GameId, Hex, ServerSetup, RoomSetup, Time>(
      [=](const std::string& handle, const GameId& id, const Hex& state, const ServerSetup& setup,
          const RoomSetup& room, Time now) {
        return with_room_game(games, id, [&](const RoomGame& game) {
          Answer answer = open_server_side(sides, handle, game, state, setup, now);
          if (!answer.error.empty()) return answer;
          OpenSide& side = *sides.find(handle);
          side.room->options = {room.lobby, room.late, room.grace_ms, room.spectators};
          side.room->on_message = noting_messages(side);
          return answer;
        });
      });
  operations["rooms.client"] = taking<std::string, GameId, JoinSetup, Time>(
      [=](const std::string& handle, const GameId& id, const JoinSetup& join, Time now) {
        return with_room_game(games, id, [&](const RoomGame& game) {
          open_member(sides.open(handle), game, join, now);
          return Answer{};
        });
      });
  operations["rooms.start_round"] = sides.on<int32_t, uint16_t>(start_next_round);
  operations["rooms.kick"] = sides.on<Identity>([](OpenSide& side, Identity identity) {
    if (side.room == nullptr) return not_for_this_side();
    side.room->kick(identity);
    return Answer{};
  });
  operations["rooms.watch"] =
      sides.on<Identity, Seat>([](OpenSide& side, Identity identity, Seat seat) {
        if (side.room == nullptr) return not_for_this_side();
        side.room->watch(identity, seat);
        return Answer{};
      });
  operations["rooms.seen"] =
      sides.on<Identity, Moment>([](OpenSide& side, Identity identity, const Moment& moment) {
        if (side.room == nullptr) return not_for_this_side();
        const Rewound seen = side.room->as_seen_by(identity, moment, side.server->state());
        return Answer{{{"exact", seen.is_exact}, {"movers", movers_in(seen.picture)}}};
      });
  operations["rooms.send"] = sides.on<Identity, MessageId, Arguments>(send_message);
  operations["rooms.ask"] = sides.on<Transaction>([](OpenSide& side, const Transaction& steps) {
    if (side.membership == nullptr) return not_for_this_side();
    const Result<uint32_t> number = side.membership->request(steps);
    return number ? Answer{} : answer_of(number.error());
  });
  operations["rooms.news"] = sides.on(news_of);
}

}  // namespace actionnet::kit
