// Who is who, the lobby and messages, over a simulated network.

#include <set>

#include "actionnet/internal/world/codec.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

using ::testing::Each;
using ::testing::SizeIs;

class TagMatch : public ::testing::Test {
 protected:
  TagMatch() {
    for (uint64_t identity = 1; identity <= 6; ++identity) sim.add_player(as(identity));
  }
  GameView truth() { return sim.server().state(); }

  Netsim sim{tag(), *start_match(tag()), 1};
};

TEST_F(TagMatch, GivesABotThatIsCutOffItsSeatScoreAndItemsAndAnImpostorNothing) {
  Netsim::Player& bot = sim.players()[2];
  sim.run_for(4 * seconds);
  const Seat seat = *bot.client->seat();
  const BodyId body = truth().player(seat)->body;
  ASSERT_TRUE(run_until(sim, 10 * seconds, [&] {
    return truth().get(tag().score, seat) > 0 &&
           tag().inventories().count_of(truth(), body, tag().battery) > 0;
  }));
  cut_off(bot);
  sim.run_for(seconds);
  const int32_t score = truth().get(tag().score, seat);
  const int64_t batteries = tag().inventories().count_of(truth(), body, tag().battery);
  ASSERT_GT(batteries, 0);
  ASSERT_TRUE(run_until(sim, 12 * seconds, [&] { return sim.room()->roster().at(seat)->is_away; }));
  EXPECT_EQ(truth().player(seat)->input, Input{});

  SimulatedClientOptions forged = as(3);
  const Netsim::Player& with_no_token = sim.add_player(forged);
  forged.profile.token = sim.players()[0].member->room().profile().token;
  const Netsim::Player& with_anothers = sim.add_player(forged);
  sim.run_for(2 * seconds);
  for (const Netsim::Player* impostor : {&with_no_token, &with_anothers}) {
    ASSERT_TRUE(impostor->client->ending());
    EXPECT_EQ(impostor->client->ending()->reason, Reason::denied);
    EXPECT_EQ(impostor->client->predictor(), nullptr);
  }

  cut_off(bot, false);
  ASSERT_TRUE(run_until(sim, 10 * seconds,
                        [&] { return bot.returns == 1 && bot.client->predictor() != nullptr; }));
  const GameView view = bot.client->predictor()->ghost();
  EXPECT_EQ(bot.client->seat(), seat);
  EXPECT_EQ(view.player(seat)->body, body);
  EXPECT_GE(view.get(tag().score, seat), score);
  EXPECT_EQ(view.get(tag().score, seat), truth().get(tag().score, seat));
  EXPECT_EQ(tag().inventories().count_of(view, body, tag().battery), batteries);
  sim.run_for(seconds);
  EXPECT_FALSE(sim.players()[0].member->room().roster().at(seat)->is_away);
}

TEST_F(TagMatch, PlaysFiveRoundsOnTheSameTicksEverywhereAndNamesTheBestScore) {
  std::vector<Round> rounds;
  std::vector<Message> winners;
  int32_t best = 0;
  SimulatedClientOptions options = as(7, bad_link);
  options.room_listeners.on_round = [&](const Round& round) {
    if (round.number == 0 && rounds.empty()) return;
    rounds.push_back(round);
    EXPECT_EQ(round, sim.room()->round());
    EXPECT_GE(raw(sim.players()[6].client->predictor()->ghost().tick), raw(round.tick));
  };
  options.room_listeners.on_message = [&](const Message& message) {
    if (message.id != tag().winner) return;
    winners.push_back(message);
    for (const Player& one : truth().players()) {
      best = std::max(best, truth().get(tag().score, one.seat));
    }
    const Seat seat = sim.room()->roster().find(message.get<Identity>(0))->seat;
    EXPECT_EQ(truth().get(tag().score, seat), best);
  };
  sim.add_player(options);
  ASSERT_TRUE(run_until(sim, 260 * seconds, [&] { return rounds.size() == 6; }));
  for (uint32_t i = 0; i < 6; ++i) EXPECT_EQ(rounds[i].number, (i + 1) % 6);
  EXPECT_NE(rounds[0].level, rounds[1].level);
  ASSERT_FALSE(winners.empty());
  EXPECT_EQ(winners[0].get<int32_t>(1), best);
  EXPECT_GT(best, 50);
  EXPECT_THAT(truth().players(), IsEmpty());
  expect_all_playing(sim);
}

TEST_F(TagMatch, ShowsASpectatorThePlayerThatItWatchesWithoutItsSecrets) {
  SimulatedClientOptions options = as(9);
  options.profile.is_spectator = true;
  sim.run_for(5 * seconds);
  const ActionNetClient& spectator = *sim.add_player(options).client;
  sim.run_for(2 * seconds);
  EXPECT_THAT(spectator.predictor()->ghost().world.awake, IsEmpty());
  sim.room()->watch(Identity{9}, one);
  sim.run_for(seconds);
  const GameView view = spectator.predictor()->ghost();
  ASSERT_NE(view.player(one)->body, BodyId::none);
  EXPECT_EQ(tag().inventories().slots_of(view, view.player(one)->body), 0);
  EXPECT_EQ(spectator.stage(), Stage::playing);
}

TEST_F(TagMatch, HasRoomForAHostAndTheServersOwnBots) {
  auto& server = static_cast<RoomServer&>(sim.server());
  int greetings = 0;
  Membership* host =
      server.host({Identity{50}, "Host"}, {.on_message = [&](const Message&) { ++greetings; }});
  const Seat bot = *server.add_bot();
  sim.run_for(4 * seconds);
  EXPECT_EQ(sim.room()->round().number, 0);
  EXPECT_EQ(greetings, 7);
  EXPECT_FALSE(host->set_ready(true));
  sim.run_for(8 * seconds);
  EXPECT_EQ(host->round().number, 1);
  EXPECT_THAT(truth().players(), SizeIs(8));
  EXPECT_NE(truth().player(bot)->input, Input{});
  EXPECT_LT(count_bodies(server.host_view().world), count_bodies(truth().state().world));
  EXPECT_TRUE(server.kick(bot));
  sim.run_for(seconds);
  EXPECT_THAT(host->roster(), SizeIs(7));
  EXPECT_EQ(truth().player(bot), nullptr);
}

TEST(Tokens, DifferAndReachOnlyTheirOwner) {
  Netsim sim(parlour(), *start_match(parlour()), 1);
  std::set<std::pair<uint64_t, uint64_t>> tokens;
  for (int i = 0; i < 4; ++i) sim.add_player();
  std::vector<Bytes> to_the_first;
  for (int i = 0; i < 2000; ++i) {
    for (SimulatedLink copy = sim.players()[0].transport.down;
         const auto bytes = copy.receive(INT64_MAX);) {
      to_the_first.push_back(*bytes);
    }
    sim.set_links({20'000});
    sim.run_for(ms);
  }
  for (const Netsim::Player& player : sim.players()) {
    const Token token = player.member->room().profile().token;
    Bytes secret;
    write_value(secret, token);
    const bool was_sent =
        std::any_of(to_the_first.begin(), to_the_first.end(), [&](const Bytes& bytes) {
          return std::search(bytes.begin(), bytes.end(), secret.begin(), secret.end()) !=
                 bytes.end();
        });
    EXPECT_EQ(was_sent, &player == &sim.players().front());
    tokens.emplace(token.first, token.second);
  }
  EXPECT_THAT(tokens, SizeIs(4));
}

TEST(ATicket, MayTakeAWhileToCheckAndMayNameTheMember) {
  struct Club : RoomGame {
    struct Doorman : RoomLogic {
      Admission admit(const Room& /*room*/, Applicant& applicant) override {
        if (++asked < 20) return {Admission::Verdict::undecided};
        if (applicant.ticket != Bytes{42}) return {Admission::Verdict::denied, "Members only."};
        applicant = {Identity{42}, "From the\naccount"};
        return {};
      }
      int asked = 0;
    };
    Club() : RoomGame({.name = "club", .max_players = 2}) {}
    std::unique_ptr<RoomLogic> make_room_logic() const override {
      return std::make_unique<Doorman>();
    }
  } const club;
  Netsim sim(club, *start_match(club), 1, {Replication::inputs});
  const RoomClient& member =
      *sim.add_player({.profile = {Identity{1}, "Liar", false, {42}}}).member;
  const RoomClient& stranger = *sim.add_player(as(42)).member;
  sim.run_for(3 * seconds);
  EXPECT_EQ(member.stage(), Stage::playing);
  EXPECT_EQ(member.room().self()->identity, Identity{42});
  EXPECT_EQ(member.room().self()->display_name, "From the account");
  EXPECT_THAT(stranger.ending()->message, HasSubstr("Members only."));
}

TEST(ANewcomer, HasTheWholeRosterBeforeAnyWorldOnAnAwfulLink) {
  Netsim sim(tag(), *start_match(tag()), 1);
  for (int i = 0; i < 23; ++i) sim.add_player({.profile = {{}, std::string(48, 'n')}});
  sim.run_for(seconds);
  size_t known = 0;
  const ClientListeners listeners{.on_confirmed = [&](const State&) {
    if (known == 0) known = 1 + sim.players().back().member->room().roster().size();
  }};
  sim.add_player(as(1, awful_link), listeners);
  ASSERT_TRUE(run_until(sim, 15 * seconds, [&] { return known > 0; }));
  EXPECT_EQ(known, 1 + 24);
}

TEST(Messages, KeepTheirDeliverysPromiseOnALinkThatLosesRepeatsAndReorders) {
  Scripted<Parlour> game;
  Netsim sim(game, *start_match(game), 1);
  const LinkConditions link{200'000, 90'000, 200'000, 1, 300'000, 300'000};
  std::map<MessageId, std::vector<int>> sent;
  std::map<MessageId, std::vector<int>> heard;
  SimulatedClientOptions listener = as(2, link);
  listener.room_listeners.on_message = [&](const Message& message) {
    EXPECT_EQ(message.from, Identity{1});
    heard[message.id].push_back(message.id == game.say     ? std::stoi(message.get<std::string>(0))
                                : message.id == game.point ? message.get<Moment>(1).parts
                                                           : message.get<Bytes>(0)[0]);
  };
  Membership& speaker = sim.add_player(as(1, link)).member->room();
  sim.add_player(listener);
  sim.run_for(5 * seconds);
  for (uint16_t i = 0; i < 2000; ++i) {
    const auto send = [&](MessageId id, int number, const Arguments& values) {
      if (!speaker.send(id, values, Identity::everyone)) sent[id].push_back(number);
    };
    const auto waves = static_cast<uint8_t>(sent[game.wave].size());
    send(game.say, i, {std::to_string(i)});
    send(game.point, i, {0, Moment{.parts = i}});
    send(game.wave, waves, {Bytes{waves}});
    sim.run_for(20 * ms);
  }
  sim.run_for(3 * seconds);
  expect_all_playing(sim);
  EXPECT_THAT(sent[game.say], SizeIs(::testing::AnyOf(81, 82)));
  EXPECT_EQ(heard[game.say], sent[game.say]);
  const std::vector<int>& points = heard[game.point];
  EXPECT_EQ(std::adjacent_find(points.begin(), points.end(), std::greater_equal{}), points.end());
  EXPECT_GT(points.size(), 300);
  EXPECT_LT(points.size(), sent[game.point].size());
  const std::vector<int>& waves = heard[game.wave];
  EXPECT_THAT(std::set(waves.begin(), waves.end()), SizeIs(waves.size()));
  EXPECT_GT(waves.size(), 15);
}

TEST(InventoryNews, ComesAtMostOnceForEachGhostWhichAlreadyShowsIt) {
  Scripted<Parlour> game;
  Netsim sim(game, *start_match(game), 1);
  std::vector<InventoryNews> news;
  SimulatedClientOptions options = as(1);
  options.room_listeners.on_inventory = [&](const InventoryNews& latest) {
    news.push_back(latest);
    if (latest.answers.empty()) return;
    EXPECT_THAT(
        game.inventories().stacks_of(sim.players()[0].client->predictor()->ghost(), first_pawn),
        ElementsAre(coins(4), coins(3), coins(2)));
  };
  Membership& me = sim.add_player(options).member->room();
  sim.run_for(2 * seconds);
  give_stack(sim.server(), first_pawn, 0, coins(9));
  sim.run_for(seconds);
  news.clear();
  ASSERT_TRUE(me.request({ItemStep::split({first_pawn, 0}, {first_pawn, 1}, coins(3))}));
  ASSERT_TRUE(me.request({ItemStep::split({first_pawn, 0}, {first_pawn, 2}, coins(2))}));
  sim.run_for(seconds);
  ASSERT_THAT(news, SizeIs(1));
  EXPECT_THAT(news[0].changed, ElementsAre(first_pawn));
  EXPECT_THAT(news[0].answers, ElementsAre(ItemAnswer{1}, ItemAnswer{2}));
}

TEST(APlainClient, PlaysInARoomAndARoomClientWithAPlainServer) {
  const RoomGame game({.name = "bare", .max_players = 2});
  const Game plain(game.schema());
  for (const bool server_has_room : {false, true}) {
    const auto server =
        *open_server(server_has_room ? game : plain, *start_match(game), Time{}, [] { return 7; });
    SimulatedNetwork network;
    Transport& transport = network.add_client(good_link, 1);
    RoomClient member(game, Time{});
    ActionNetClient guest(plain, Time{});
    ActionNetClient& client = server_has_room ? guest : member;
    for (; network.now_us < 2 * seconds; network.now_us += 5 * ms) {
      pump(*server, network.server_side(), time_from_us(network.now_us));
      pump(client, transport, time_from_us(network.now_us));
    }
    EXPECT_EQ(client.stage(), Stage::playing);
    EXPECT_THAT(server->state().players, SizeIs(1));
    EXPECT_FALSE(member.room().has_roster());
  }
}

TEST(ARoomGame, IsToldWhichDeclarationIsWrong) {
  struct Declaring : RoomGame {
    using RoomGame::add_choice, RoomGame::add_inventories, RoomGame::add_item,
        RoomGame::add_message, RoomGame::add_world_variable, RoomGame::seen_by;
    Declaring() : RoomGame({.name = "wrong", .max_players = 2}) {}
  };
  const auto error_of = [](auto declare) {
    Declaring game;
    declare(game);
    return message_of(check_schema(game.schema()));
  };
  EXPECT_THAT(error_of([](Declaring& game) { game.add_item("arrow", 0); }), HasSubstr("arrow"));
  EXPECT_THAT(error_of([](Declaring& game) { game.add_choice("team", 0); }), HasSubstr("team"));
  EXPECT_THAT(error_of([](Declaring& game) { game.add_inventories(65, 1); }), HasSubstr("slots"));
  EXPECT_THAT(error_of([](Declaring& game) {
                game.add_message({"essay"}, {{"text", FieldType::text, 0, 2000}});
              }),
              HasSubstr("essay"));
  EXPECT_THAT(error_of([](Declaring& game) {
                game.seen_by(Audience::owner, game.add_world_variable("pot"));
              }),
              HasSubstr("pot"));
  EXPECT_EQ(*decode_schema(encode_schema(tag().schema()), features_of(tag().schema())),
            tag().schema());
}

}  // namespace
}  // namespace actionnet::testing
