// What a room keeps whole as members and bodies go.

#include "actionnet/internal/net/seated_peers.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

// A parlour whose logic is what a test gives it.
class Salon : public Scripted<Parlour> {
 public:
  using Hook = std::function<void(Room&, Authority&, const Member&)>;
  Hook on_entered;
  Hook on_retiring;
  std::function<void(Room&, Authority&)> on_tick;
  std::function<void(const GameView&)> on_client_update;

  std::unique_ptr<RoomLogic> make_room_logic() const override {
    return std::make_unique<Hooks>(*this);
  }

 private:
  struct Hooks : RoomLogic {
    explicit Hooks(const Salon& its_game) : game(its_game) {}
    void entered(Room& room, Authority& server, const Member& member) override {
      game.inventories().set_slots(server, server.player(member.seat)->body, game.slots);
      if (game.on_entered) game.on_entered(room, server, member);
    }
    void retiring(Room& room, Authority& server, const Member& member) override {
      if (game.on_retiring) game.on_retiring(room, server, member);
    }
    void server_tick(Room& room, Authority& server, std::span<const Event> /*events*/) override {
      if (game.on_tick) game.on_tick(room, server);
    }
    void client_update(const GameView& predicted, const GameView& /*confirmed*/,
                       Seat /*own*/) override {
      if (game.on_client_update) game.on_client_update(predicted);
    }
    const Salon& game;
  };
};

class ASalon : public ::testing::Test {
 protected:
  Room& room() { return *sim.room(); }
  Totals saved() {
    Totals totals;
    for (const auto& [key, stacks] : room().all_inventories(sim.server().state())) {
      add_to(totals, stacks);
    }
    return totals;
  }
  Totals so_many_coins(int64_t count) const { return {{game.coin, count}}; }
  void seat_two() {
    sim.add_player(as(1));
    sim.run_for(seconds);
    sim.add_player(as(2));
    sim.run_for(seconds);
  }

  Salon game;
  Netsim sim{game, *start_match(game), 1};
};

TEST_F(ASalon, KeepsTheItemsOfAChestThatGoesWithItsOwner) {
  room().vault = {{{{}, "chest"}, {coins(5)}}};
  game.on_entered = [&](Room& room, Authority& server, const Member& member) {
    if (member.seat != one) return;
    const BodyId chest = server.spawn({game.crate, one, kit::px(50, 50)});
    game.inventories().set_slots(server, chest, 3);
    EXPECT_TRUE(room.keep_in_vault(server, std::string(65, 'c'), chest));
    room.keep_in_vault(server, "chest", chest);
  };
  seat_two();
  ASSERT_THAT(room().vault, IsEmpty());
  room().kick(Identity{1});
  sim.run_for(seconds);
  EXPECT_EQ(room().vault, (Vault{{{{}, "chest"}, {coins(5)}}}));
}

TEST_F(ASalon, KeepsTheItemsOfBodiesThatArePutInTheVaultAndDespawned) {
  const Vault before{{{{}, "chest"}, {coins(5)}}, {{Identity{2}}, {a_sword()}}};
  room().vault = before;
  seat_two();
  game.on_tick = [&](Room& room, Authority& server) {
    const BodyId pawn = server.player(two)->body;
    if (find_body(server.state().world, pawn) == nullptr) return;
    const BodyId chest = server.spawn({game.crate, Seat::none, kit::px(50, 50)});
    game.inventories().set_slots(server, chest, 3);
    room.keep_in_vault(server, "chest", chest);
    EXPECT_FALSE(room.put_in_vault(server, BodyId{5}));
    for (const BodyId body : {chest, pawn}) {
      EXPECT_TRUE(room.put_in_vault(server, body));
      server.apply(Despawn{body});
    }
  };
  ASSERT_NE(room().vault, before);
  sim.run_for(seconds);
  EXPECT_EQ(room().vault, before);
}

TEST_F(ASalon, SavesAPlayersBodyThatIsKeptUnderANameOnce) {
  room().vault = {{{{}, "hero"}, {coins(5)}}};
  game.on_entered = [&](Room& room, Authority& server, const Member& member) {
    if (member.seat == one) room.keep_in_vault(server, "hero", server.player(one)->body);
  };
  seat_two();
  EXPECT_EQ(saved(), so_many_coins(5));
}

TEST_F(ASalon, KeepsWhatOneWhoRetiresHandsToAnotherWhoRetiresOnTheSameTick) {
  room().vault = {{{Identity{2}}, {coins(5)}}};
  game.on_retiring = [&](Room& /*room*/, Authority& server, const Member& member) {
    if (member.seat != two) return;
    const ItemStep gift = ItemStep::transfer(server.player(two)->body, first_pawn, coins(5));
    EXPECT_TRUE(game.inventories().transact(server, {gift}).is_done());
  };
  seat_two();
  room().kick(Identity{1});
  room().kick(Identity{2});
  sim.run_for(seconds);
  EXPECT_EQ(room().vault, (Vault{{{Identity{1}}, {coins(5)}}}));
}

TEST_F(ASalon, LetsItsLogicAddBotsAsMembersComeAndGo) {
  std::vector<Identity> told;
  game.on_entered =
      game.on_retiring = [&](Room& /*room*/, Authority& /*server*/, const Member& member) {
        if (member.is_bot) return;
        sim.server().add_bot();
        told.push_back(member.identity);
      };
  sim.add_player(as(1));
  sim.run_for(seconds);
  room().kick(Identity{1});
  sim.run_for(seconds);
  EXPECT_THAT(told, ElementsAre(Identity{1}, Identity{1}));
  EXPECT_EQ(sim.server().state().players.size(), 2);
}

TEST_F(ASalon, StopsWatchingASeatWhenItsMemberGoes) {
  seat_two();
  SimulatedClientOptions options = as(9);
  options.profile.is_spectator = true;
  const ActionNetClient& spectator = *sim.add_player(options).client;
  sim.run_for(seconds);
  room().watch(Identity{9}, one);
  room().kick(Identity{1});
  sim.run_for(seconds);
  sim.add_player(as(3));
  sim.run_for(2 * seconds);
  EXPECT_EQ(GameView(spectator.predictor()->ghost()).player(one)->body, BodyId::none);
}

TEST_F(ASalon, ShowsAHostingPlayersLogicOnlyItsView) {
  sim.server().host();
  sim.server().give(SetVariable{raw(game.code), 0, 1234});
  sim.run_for(seconds);
  std::vector<int32_t> seen;
  game.on_client_update = [&](const GameView& view) { seen.push_back(view.get(game.code)); };
  sim.run_for(seconds);
  EXPECT_EQ(GameView(sim.server().state()).get(game.code), 1234);
  EXPECT_THAT(seen, ::testing::AllOf(::testing::Not(IsEmpty()), ::testing::Each(0)));
}

TEST_F(ASalon, HearsTheLastWordsOfOneWhoLeaves) {
  std::vector<MessageId> heard;
  room().on_message = [&](const Message& message) { heard.push_back(message.id); };
  RoomClient& leaver = *sim.add_player(as(1, {})).member;
  sim.run_for(2 * seconds);
  EXPECT_FALSE(leaver.room().send(game.say, {"bye"}));
  leaver.leave();
  sim.run_for(seconds);
  EXPECT_THAT(heard, ElementsAre(game.say));
}

TEST(APlayerOfTheFirstState, KeepsItsSeatInALobbyForLongerThanTheGrace) {
  Scripted<Parlour> game;
  game.options = {.grace_ms = 500};
  Match earlier(game, *start_match(game), 1);
  earlier.play({.joins = {one}});
  Netsim sim(game, earlier.state(), 1);
  sim.room()->options.has_lobby = true;
  sim.room()->return_to_lobby(2);
  sim.run_for(seconds);
  sim.room()->start_round(1, 2);
  sim.run_for(3 * seconds);
  EXPECT_NE(find_player(sim.server().state(), one), nullptr);
}

TEST_F(ASalon, KeepsTheItemsOfOnlySoManyIdentitiesThatItMadeUpUntilTheyAreClaimed) {
  game.on_entered = [&](Room& /*room*/, Authority& server, const Member& member) {
    game.inventories().transact(server,
                                {ItemStep::add(server.player(member.seat)->body, coins(1))});
  };
  const auto visit = [&](uint64_t identity) {
    Netsim::Player& player = sim.add_player(as(identity, {}));
    sim.run_for(seconds);
    const Identity given = player.member->room().profile().identity;
    player.client->leave();
    sim.run_for(seconds);
    return given;
  };
  const auto has_entry = [&](Identity identity) {
    const auto entry = room().vault.lower_bound({identity});
    return entry != room().vault.end() && entry->first.identity == identity;
  };
  const Identity returns = visit(0);
  const Identity never_returns = visit(0);
  visit(raw(returns));
  // As if loaded from a file that many more had left.
  for (uint64_t i = 1; i < limits::unclaimed_identities; ++i) {
    room().vault[{Identity{i}, "unclaimed " + std::to_string(i + 2)}] = {coins(1)};
  }
  ASSERT_TRUE(has_entry(never_returns));
  const Identity latest = visit(0);
  EXPECT_FALSE(has_entry(never_returns));
  EXPECT_TRUE(has_entry(latest));
  EXPECT_EQ(room().vault.size(), limits::unclaimed_identities + 1);
  Totals kept;
  add_to(kept, room().vault.at({returns}));
  EXPECT_EQ(kept, so_many_coins(2));
}

TEST(KickingAPeer, DropsItAtOnceAndLeavesAPlayerThatHasNoPeer) {
  for (const Game* game : std::initializer_list<const Game*>{&drill(), &parlour()}) {
    WorldManager first(*game, *start_match(*game));
    first.step({.joins = {one}});
    Netsim sim(*game, first.state(), 1);
    sim.add_player(as(1));
    sim.run_for(2 * seconds);
    ASSERT_EQ(sim.server().stats().seated.size(), 1);
    kick_peer(sim.server(), one, {});
    kick_peer(sim.server(), two, {});
    EXPECT_EQ(sim.server().stats().seated.size(), 0);
    sim.run_for(seconds);
    EXPECT_NE(find_player(sim.server().state(), one), nullptr);
    EXPECT_EQ(find_player(sim.server().state(), two), nullptr);
  }
}

}  // namespace
}  // namespace actionnet::testing
