#include "adapter/layers/net/net_operations.hpp"

#include <utility>

#include "actionnet/internal/net/seated_peers.hpp"
#include "actionnet/internal/world/kept_revision.hpp"
#include "adapter/layers/net/net_sides.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Json report_with(Outbox& outbox, const State* state) {
  Json packets = Json::array();
  outbox.for_each([&](PeerId to, std::span<const uint8_t> bytes) {
    packets.push_back({{"peer", raw(to)}, {"bytes", to_hex(bytes)}});
  });
  outbox.clear();
  if (state == nullptr) return {{"packets", packets}, {"tick", nullptr}, {"hash", nullptr}};
  return {
      {"packets", packets}, {"tick", raw(state->tick)}, {"hash", hash_text(hash_state(*state))}};
}

Json report_of(OpenSide& side) {
  if (side.server) {
    Json report = report_with(side.server->outbox(), &side.server->state());
    report["joined"] = taken(side.joined);
    report["left"] = taken(side.left);
    return report;
  }
  ActionNetClient& client = *side.client;
  Json report = report_with(client.outbox(),
                            client.predictor() != nullptr ? &client.predictor()->ghost() : nullptr);
  report["stage"] = to_json(client.stage());
  report["seat"] = to_json(client.seat());
  report["reason"] = client.ending() ? to_json(client.ending()->reason) : Json{};
  report["predicted"] = client.predictor() != nullptr
                            ? Json(hash_text(hash_state(client.predictor()->predicted())))
                            : Json{};
  report["desyncs"] = client.prediction_stats().desyncs;
  report["effects"] = taken(side.effects);
  return report;
}

Answer advance_side(OpenSide& side, const Updates& updates, const std::vector<Datagram>& packets) {
  for (const auto& [peer, origin, hex] : packets) {
    const auto key = side.keys.find(peer);
    if (side.server) {
      side.server->receive(peer, origin, hex.bytes, updates.from,
                           key != side.keys.end() ? &key->second : nullptr);
    }
    if (side.client) side.client->receive(hex.bytes, updates.from);
  }
  for (int64_t i = 0; i < updates.count; ++i) {
    const Time now = time_from_us(raw(updates.from) + i * updates.every);
    if (side.server) side.server->update(now);
    if (side.client) side.client->update(now);
  }
  return {report_of(side)};
}

void add_net_operations(Operations& operations, const Sides& sides, const Games& games) {
  operations["net.server"] = taking<std::string, GameId, Hex, ServerSetup, Time>(
      [=](const std::string& handle, const GameId& id, const Hex& state, const ServerSetup& setup,
          Time now) {
        return with_game(games, id, [&](const Game& game) {
          return open_server_side(sides, handle, game, state, setup, now);
        });
      });
  operations["net.client"] =
      taking<std::string, GameId, Time>([=](const std::string& handle, const GameId& id, Time now) {
        return with_game(games, id, [&](const Game& game) {
          return open_client_side(sides, handle, game, now);
        });
      });
  operations["net.advance"] = sides.on<Updates, std::vector<Datagram>>(advance_side);
  operations["net.hold"] = sides.on<Input>([](OpenSide& side, const Input& input) {
    if (!side.client) return not_for_this_side();
    side.client->sampler().set(input);
    return Answer{};
  });
  operations["net.give"] = sides.on<Command>([](OpenSide& side, const Command& command) {
    if (!side.server) return not_for_this_side();
    // A request means the revision that it names, so the world would refuse this one.
    if (!keeping_revision(command, side.server->state().world)) side.server->give(command);
    return Answer{};
  });
  operations["net.kick"] =
      sides.on<Seat, std::string>([](OpenSide& side, Seat seat, const std::string& text) {
        if (!side.server) return not_for_this_side();
        kick_peer(*side.server, seat, text);
        return Answer{};
      });
  operations["net.disconnect"] = sides.on<PeerId>([](OpenSide& side, PeerId peer) {
    if (side.server) side.server->disconnect(peer);
    if (side.client) side.client->disconnect();
    return Answer{};
  });
  operations["net.close"] = sides.on([](OpenSide& side) {
    if (side.server) side.server->close();
    if (side.client) side.client->leave();
    return Answer{};
  });
}

}  // namespace

Answer open_server_side(const Sides& sides, const std::string& handle, const Game& game,
                        const Hex& state, const ServerSetup& setup, Time now,
                        ServerOptions options) {
  const Result<State> first = decode_state_of(game, state);
  if (!first) return answer_of(first.error());
  if (const Refusal refusal = check_replication(game.schema(), setup.replication)) {
    return answer_of(*refusal);
  }
  OpenSide& side = sides.open(handle);
  ServerListeners listeners{
      [&side](PeerId /*peer*/, Seat seat) { side.joined.push_back(raw(seat)); },
      [&side](const Departure& one) {
        side.left.push_back({{"seat", raw(one.seat)}, {"reason", to_json(one.reason)}});
      }};
  options.replication = setup.replication;
  options.interval = setup.interval;
  side.server = *open_server(
      game, *first, now, [setup] { return setup.challenge; }, options, std::move(listeners));
  side.room = room_of(*side.server);
  return {};
}

Answer open_client_side(const Sides& sides, const std::string& handle, const Game& game, Time now) {
  OpenSide& side = sides.open(handle);
  side.client = std::make_unique<ActionNetClient>(game, now, specified_client, listeners_for(side));
  return {};
}

ClientListeners listeners_for(OpenSide& side) {
  return {.on_effect = [&side](const EffectNotice& notice) {
    if (notice.status != EffectStatus::confirmed) return;
    side.effects.push_back(to_json(TimedEffect{notice.tick, notice.effect}));
  }};
}

Layer net_layer() {
  const auto add = [](OperationTable& table) {
    add_net_operations(table.operations, table.handles<OpenSide>(), table.games);
  };
  return {.name = "net", .order = 60, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
