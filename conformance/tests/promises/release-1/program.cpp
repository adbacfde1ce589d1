// program OLD NEW: a game with a room, as somebody wrote it for release 1. It loads inventories
// from OLD, plays with and without a network, saves them to NEW, and prints what it sees.

#include <iostream>

#include "actionnet/games/soccer.hpp"
#include "actionnet/games/tag.hpp"
#include "actionnet/net/client.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/rollback/frames.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/rollback/sync_test.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "actionnet/rooms/smoother.hpp"
#include "actionnet/transport/enet_transport.hpp"
#include "actionnet/transport/simulated_network.hpp"
#include "actionnet/transport/vault_file.hpp"
#include "actionnet/world/game.hpp"
#include "actionnet/world/match.hpp"
#include "actionnet/world/world_manager.hpp"

using namespace actionnet;

struct Guild : RoomGame {
  Guild()
      : RoomGame({.name = "guild",
                  .version = 2,
                  .max_players = 4,
                  .settings = {.size = {800 * pixel, 600 * pixel}},
                  .room = {.radius = 900 * pixel}}) {}

  const BlueprintId hero = add_blueprint("hero", SpawnWhen::per_player,
                                         {.shape = Shape::circle(15 * pixel), .drag = 1000});
  const BlueprintId well = add_blueprint("well", SpawnWhen::at_start,
                                         {.type = BodyType::fixed,
                                          .shape = Shape::box(20 * pixel, 200 * pixel),
                                          .position = {150 * pixel, 300 * pixel},
                                          .sensor = true});
  const Button shout = add_button("shout");
  const Axis walk = add_axis("walk", 10);
  const WorldVariable wishes = add_world_variable("wishes");
  const PlayerVariable purse = seen_by(Audience::owner, add_player_variable("purse", 5));
  const BodyVariable wet = add_body_variable("wet");
  const EffectKind echo = add_effect("echo");
  const CommandId grant = add_command("grant", 1);
  const Choice hat = add_choice("hat", 3);
  const int32_t slots = add_inventories(3, 40 * pixel);
  const ItemId gem = add_item("gem", 9);
  const MessageId beg =
      add_message({"beg", Sender::anyone, Delivery::reliable},
                  {{"gems", FieldType::integer, 1, 4}, {"plea", FieldType::text, 0, 20}});

  void joined(Simulation& sim, Seat seat) const override {
    sim.apply(Teleport{sim.player(seat)->body, {100 * pixel, (200 + 50 * raw(seat)) * pixel}});
  }
  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      sim.apply(Force{player.body, {.linear = {9000 * player.axis(walk), 0}}});
      if (player.just_pressed(shout)) sim.emit({.kind = echo, .key = raw(player.seat)});
    }
  }
  void after_physics(Simulation& sim, std::span<const Event> events) const override {
    for (const Event& event : events) {
      if (event.kind == EventKind::sensor_begin) sim.set(wet, event.pair.b, sim.random(1, 6));
    }
  }
  void command(Simulation& sim, const GameCommand& given) const override {
    if (given.command == grant) sim.add(wishes, given.args[0]);
  }
  std::unique_ptr<RoomLogic> make_room_logic() const override;
};

struct Steward : RoomLogic {
  explicit Steward(const Guild& guild) : game(guild) {}

  Admission admit(const Room& /*room*/, Applicant& applicant) override {
    if (applicant.ticket == Bytes{7}) return {};
    return {Admission::Verdict::denied, "No ticket."};
  }
  void entered(Room& /*room*/, Authority& server, const Member& member) override {
    game.inventories().set_slots(server, server.player(member.seat)->body, game.slots);
  }
  bool on_message(Room& room, Authority& server, const Message& message) override {
    const BodyId body = server.player(room.roster().find(message.from)->seat)->body;
    game.inventories().transact(server, {ItemStep::add(body, {game.gem, message.get<int32_t>(0)})});
    server.apply(GameCommand{game.grant, {2}});
    std::cout << "plea " << message.get<std::string>(1) << '\n';
    return false;
  }

  const Guild& game;
};

std::unique_ptr<RoomLogic> Guild::make_room_logic() const {
  return std::make_unique<Steward>(*this);
}

void use_a_plain_world() {
  WorldManager world(
      *make_state({.gravity = {0, 500 * pixel}, .size = {400 * pixel, 400 * pixel}}));
  const BodyId ball = *world.spawn({.shape = Shape::circle(10 * pixel),
                                    .position = {200 * pixel, 100 * pixel},
                                    .velocity = along(rotation(degrees(30)), 80 * pixel),
                                    .restitution = 500});
  State snapshot;
  world.save(snapshot);
  for (int tick = 0; tick < 90; ++tick) world.step();
  const Vec2 place = world.find(ball)->position;
  std::cout << "world " << world.hash() << ' ' << length(place) << ' '
            << world.bodies_at(place)->size() << ' '
            << (hash_state(*decode_state(encode_state(world.state()))) == world.hash()) << ' '
            << name_of(world.spawn({.mass = -1}).error().code) << '\n';
  world.restore(snapshot);
  std::cout << "math " << div_nearest(-7, 2) << ' ' << isqrt(99) << ' ' << raw(world.state().tick)
            << '\n';
}

void record_and_predict(const Guild& game) {
  Match match(game, *start_match(game, 4), /*secret_seed=*/1);
  Predictor predictor(game, match.state(), {});
  Bytes file;
  ReplayWriter writer(game.schema(), match.state(), [&](std::span<const uint8_t> record) {
    file.insert(file.end(), record.begin(), record.end());
  });
  for (int tick = 0; tick < 100; ++tick) {
    Frame frame{.inputs = {{Seat{1}, {0, {10}}}}};
    if (tick == 0) frame.joins = {Seat{1}};
    match.play(frame);
    writer.add(match.frame(), match.state());
    const Bytes sent = encode_frames(game.schema(), {&match.frame(), 1});
    if (predictor.confirm(match.state().tick, decode_frames(game.schema(), 1, sent)->front()))
      return;
  }
  if (writer.finish(match.state())) return;
  const Result<Replay> replay = read_replay(file);
  std::cout << "match " << hash_schema(game.schema()) << ' ' << hash_state(predictor.ghost()) << ' '
            << replay->ticks() << ' ' << !verify_replay(game, *replay) << ' '
            << sync_test(game, {.ticks = 60}).passed << '\n';
}

bool play_in_a_room(const Guild& game, const char* old_items, const char* new_items) {
  SimulatedNetwork network;
  Transport& cable = network.add_client({.rtt_us = 60'000, .loss = 10'000}, /*seed=*/1);
  const std::unique_ptr<RoomServer> server =
      *RoomServer::open(game, *start_match(game), Time{}, [] { return 7; }, {.seats = 3});
  server->room().vault = *load_vault(old_items, game.schema());
  int echoes = 0;
  RoomClient client(game, Time{}, {.identity = Identity{42}, .display_name = "Zoë", .ticket = {7}},
                    {}, {.input_delay = 1}, {.on_effect = [&](const EffectNotice& notice) {
                      echoes += notice.status == EffectStatus::confirmed ? 1 : 0;
                    }});
  Smoother smoother;
  for (; network.now_us < 4'000'000; network.now_us += 4000) {
    const Time now = time_from_us(network.now_us);
    pump(*server, network.server_side(), now);
    pump(client, cable, now);
    smoother.draw(client, now);
    client.sampler().set_button(game.shout, network.now_us > 3'000'000);
    if (network.now_us != 2'000'000) continue;
    if (client.room().choose(game.hat, 2) || client.room().send(game.beg, {3, "please"}))
      return false;
  }
  const GameView view = client.predictor()->ghost();
  std::cout << "room " << name_of(client.stage()) << ' ' << client.room().self()->display_name
            << ' ' << game.inventories().count_of(view, view.player(*client.seat())->body, game.gem)
            << ' ' << view.get(game.wishes) << ' ' << view.get(game.purse, *client.seat()) << ' '
            << echoes << ' ' << smoother.picture().world.awake.size() << ' '
            << server->stats().seated.size() << '\n';
  for (const auto& [key, stacks] : server->room().vault) {
    std::cout << "kept " << key.name << ' ' << stacks.back().count << '\n';
  }
  return !save_vault(new_items, game.schema(), server->room().all_inventories(server->state()));
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const Guild game;
  use_a_plain_world();
  record_and_predict(game);
  std::cout << "samples " << hash_schema(Soccer().schema()) << ' ' << hash_schema(Tag().schema())
            << '\n';
  const Result<EnetTransport> socket = EnetTransport::listen(*resolve("127.0.0.1", 0));
  return socket && play_in_a_room(game, argv[1], argv[2]) ? 0 : 1;
}
