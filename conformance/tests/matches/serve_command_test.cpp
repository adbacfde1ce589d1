// `serve`, `relay` and `bot` as real processes on loopback. Nothing here judges their timing.

#include <csignal>
#include <regex>

#include "actionnet/games/tag.hpp"
#include "actionnet/transport/enet_transport.hpp"
#include "actionnet/transport/vault_file.hpp"
#include "io/files.hpp"
#include "tests/support/background.hpp"

namespace actionnet::kit {
namespace {

using namespace std::chrono_literals;

class ServeCommand : public Workbench {
 protected:
  Ran bot(Words args) const {
    args.insert(args.begin(),
                {"bot", "--least-on-time", "0", "--json", "--reports", path("reports")});
    Ran ran = actionnet(args);
    ran.report = parse_json(ran.out).value_or(Json{});
    return ran;
  }
};

TEST_F(ServeCommand, PlaysBotsThroughARelayAndStopsOnASignalWithItsReplayWhole) {
  Background server({program("actionnet"), "serve", "--game", "soccer", "--bind", "localhost",
                     "--bots", "1", "--replication", "inputs", "--record", path("m.replay")});
  Background relay({program("actionnet"), "relay", server.address, "--rtt", "40", "--loss", "2"});
  Ran ran = bot({relay.address, "--game", "soccer", "--count", "2", "--seconds", "4"});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
  EXPECT_EQ(ran.report["joined"], 2);
  EXPECT_EQ(ran.report["desyncs"], 0);
  EXPECT_GE(ran.report["rtt_ms"], 40);
  for (const char* key : {"inputs_on_time", "down_bytes_per_s", "up_bytes_per_s"}) {
    EXPECT_GT(ran.report[key], 0) << key;
  }

  EXPECT_EQ(server.stop(SIGINT), "exited with status 0");
  EXPECT_THAT(server.out,
              AllOf(HasSubstr("Serving soccer on 127.0.0.1:"), HasSubstr("2 players had joined")));
  EXPECT_THAT(server.err(),
              AllOf(HasSubstr("Player 3 joined from 127.0.0.1:"), HasSubstr(" tick ")));
  EXPECT_THAT(actionnet({"replay", path("m.replay")}).out,
              AllOf(HasSubstr("Verified"), Not(HasSubstr("cut short"))));
  EXPECT_EQ(relay.stop(), "exited with status 0");
  EXPECT_THAT(relay.out, HasSubstr("Relayed 2 clients"));
}

TEST_F(ServeCommand, RunsTagAndKeepsItsPlayersItemsInAFile) {
  const Tag tag;
  const Vault before{{{Identity{100}}, {{tag.boots, 1}}}, {{Identity{7}}, {{tag.coin, 3}}}};
  ASSERT_FALSE(save_vault(path("items"), tag.schema(), before));
  Background server({program("actionnet"), "serve", "--game", "tag", "--inventories", path("items"),
                     "--record", path("m.replay")});
  Ran ran = bot({server.address, "--count", "2", "--identity", "100", "--seconds", "6"});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
  EXPECT_EQ(ran.report["rounds"], 1);
  EXPECT_EQ(server.stop(), "exited with status 0");
  EXPECT_THAT(server.err(), AllOf(HasSubstr(R"("Bot 2" joined)"), HasSubstr("Round 1 begins")));
  Vault after = *load_vault(path("items"), tag.schema());
  EXPECT_TRUE(after[{Identity{7}}] == before.at({Identity{7}}));
  EXPECT_TRUE(after[{Identity{100}}].at(0) == before.at({Identity{100}})[0]);
  EXPECT_THAT(actionnet({"replay", path("m.replay")}).out, HasSubstr("Verified"));
}

TEST_F(ServeCommand, LeavesAFileOfInventoriesThatItCannotReadAsItIs) {
  write("items", "my notes");
  const Ran ran = actionnet({"serve", "--game", "tag", "--port", "0", "--seconds", "0.1",
                             "--inventories", path("items")});
  EXPECT_EQ(ran.status, Exit::bad_input);
  EXPECT_THAT(ran.err, HasSubstr("a file of inventories"));
  EXPECT_EQ(read_text(path("items")), "my notes");
}

TEST_F(ServeCommand, TellsItsPlayersWhenItStops) {
  Background server({program("actionnet"), "serve"});
  ChildProcess bots({program("actionnet"), "bot", server.address, "--least-on-time", "0"});
  std::string out;
  std::string_view nothing;
  while (bots.standard_error().find("1 of 1 playing") == std::string::npos &&
         bots.exchange(nothing, out)) {
  }
  server.stop();
  while (bots.exchange(nothing, out)) continue;
  EXPECT_EQ(bots.end(10s), "exited with status 0") << out;
  EXPECT_THAT(bots.standard_error(), HasSubstr("The server has closed."));
}

TEST_F(ServeCommand, RefusesAnotherGameOrOneTooManyAndSeatsBotsThatLackItsRules) {
  Background server({program("sumo-kit"), "serve", "--seats", "2"});
  Ran ran = bot({server.address, "--game", "soccer"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, HasSubstr(R"(another game, \"sumo\")"));

  ran = bot({server.address, "--count", "3", "--seconds", "2"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_EQ(ran.report["joined"], 2);
  EXPECT_EQ(ran.report["predicts"], false);
  EXPECT_THAT(ran.out, HasSubstr("The server is full."));
}

TEST_F(ServeCommand, KeepsTheReplayOfTheMatchBefore) {
  const Words serve{"serve", "--port", "0", "--seconds", "0.1", "--record", path("m.replay")};
  ASSERT_EQ(actionnet(serve).status, Exit::passed);
  const std::string first = read_bytes(path("m.replay"));
  EXPECT_THAT(actionnet(serve).err, HasSubstr("m.2.replay"));
  EXPECT_EQ(read_bytes(path("m.2.replay")), first);
  EXPECT_NE(read_bytes(path("m.replay")), first) << "for each match has a seed of its own";
}

TEST_F(ServeCommand, AndBotExitWith3WhenAPortIsTakenOrSilent) {
  const Result<EnetTransport> deaf = EnetTransport::listen({});
  const std::string port = std::to_string(deaf->own_address().port);
  Ran ran = actionnet({"serve", "--port", port, "--seconds", "1", "--record", path("m.replay")});
  EXPECT_EQ(ran.status, Exit::unreachable);
  EXPECT_THAT(ran.err, HasSubstr("cannot listen on 127.0.0.1:" + port));
  EXPECT_FALSE(std::filesystem::exists(path("m.replay")));
  for (Words args : {Words{}, Words{"--game", "soccer"}}) {
    args.insert(args.end(), {"127.0.0.1:" + port, "--seconds", "0.2"});
    ran = bot(args);
    EXPECT_EQ(ran.status, Exit::unreachable);
    EXPECT_THAT(ran.err, HasSubstr("did not answer"));
  }
}

TEST_F(ServeCommand, AndBotNameWhatIsWrongWithTheirFlags) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"serve", "--port", "65536"}, "from 0 to 65535"},
      {{"serve", "--bind", "::1::2"}, "nor an IP address"},
      {{"serve", "--seats", "2", "--bots", "3"}, "there are 2 seats"},
      {{"serve", "--game", "tag", "--replication", "inputs"}, "use state replication"},
      {{"serve", "--inventories", path("items")}, "soccer has none"},
      {{"bot", "localhost"}, "needs a host and a port"},
      {{"bot", "localhost:1", "--game", "golf"}, "Leave out --game"}};
  for (const auto& [args, words] : mistakes) {
    const Ran ran = actionnet(args);
    EXPECT_EQ(ran.status, Exit::bad_input) << words;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace actionnet::kit
