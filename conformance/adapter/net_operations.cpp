#include "adapter/net_operations.hpp"

#include <utility>

#include "actionnet/net/client.hpp"
#include "actionnet/net/server.hpp"
#include "adapter/handles.hpp"

namespace actionnet::kit {
namespace {

Json taken(Json& list) { return std::exchange(list, Json::array()); }

// A server or a client, and what it has told its listeners since the last report.
struct OpenSide {
  std::optional<ActionNetServer> server;
  std::optional<ActionNetClient> client;
  Json joined = Json::array();
  Json left = Json::array();
  Json effects = Json::array();
};

void open_server(OpenSide& side, const Game& game, const State& state, const ServerSetup& setup,
                 Time now) {
  ServerListeners listeners{
      [&side](PeerId /*peer*/, Seat seat) { side.joined.push_back(raw(seat)); },
      [&side](const Departure& one) {
        side.left.push_back({{"seat", raw(one.seat)}, {"reason", to_json(one.reason)}});
      }};
  side.server.emplace(
      game, state, now, [setup] { return setup.challenge; },
      ServerOptions{setup.replication, setup.interval}, std::move(listeners));
}

void open_client(OpenSide& side, const Game& game, Time now) {
  const auto note_effect = [&side](const EffectNotice& notice) {
    if (notice.status != EffectStatus::confirmed) return;
    side.effects.push_back(to_json(TimedEffect{notice.tick, notice.effect}));
  };
  side.client.emplace(game, now, ClientOptions{}, ClientListeners{.on_effect = note_effect});
}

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
  Json report =
      report_with(client.outbox(), client.world() != nullptr ? &client.world()->ghost() : nullptr);
  report["stage"] = to_json(client.stage());
  report["seat"] = to_json(client.seat());
  report["reason"] = client.ending() ? to_json(client.ending()->reason) : Json{};
  report["desyncs"] = client.prediction_stats().desyncs;
  report["effects"] = taken(side.effects);
  return report;
}

Answer advance_side(OpenSide& side, const Updates& updates, const std::vector<Datagram>& packets) {
  for (const auto& [peer, origin, hex] : packets) {
    if (side.server) side.server->receive(peer, origin, hex.bytes, updates.from);
    if (side.client) side.client->receive(hex.bytes, updates.from);
  }
  for (int64_t i = 0; i < updates.count; ++i) {
    const Time now = time_from_us(raw(updates.from) + i * updates.every);
    if (side.server) side.server->update(now);
    if (side.client) side.client->update(now);
  }
  return {report_of(side)};
}

Answer not_for_this_side() { return bad_request("that operation is for the other side"); }

}  // namespace

void add_net_operations(Operations& operations, const Games& games) {
  const Handles<OpenSide> sides;
  operations["net.server"] = taking<std::string, GameId, Hex, ServerSetup, Time>(
      [=](const std::string& handle, const GameId& id, const Hex& encoded, const ServerSetup& setup,
          Time now) {
        return with_game(games, id, [&](const Game& game) {
          WorldManager world(game, {});
          if (const Refusal refusal = world.load(encoded.bytes)) return answer_of(*refusal);
          open_server(sides.open(handle), game, world.state(), setup, now);
          return Answer{};
        });
      });
  operations["net.client"] =
      taking<std::string, GameId, Time>([=](const std::string& handle, const GameId& id, Time now) {
        return with_game(games, id, [&](const Game& game) {
          open_client(sides.open(handle), game, now);
          return Answer{};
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
    side.server->give(command);
    return Answer{};
  });
  operations["net.kick"] =
      sides.on<Seat, std::string>([](OpenSide& side, Seat seat, const std::string& text) {
        if (!side.server) return not_for_this_side();
        side.server->kick(seat, text);
        return Answer{};
      });
  operations["net.close"] = sides.on([](OpenSide& side) {
    if (side.server) side.server->close();
    if (side.client) side.client->leave();
    return Answer{};
  });
}

}  // namespace actionnet::kit
