// A network extension that the library knows nothing of: a client asks, and the server answers with
// the question plus the client's seat.

#include <gmock/gmock.h>

#include "actionnet/internal/net/client_extension.hpp"
#include "actionnet/internal/transport/netsim.hpp"
#include "net/server/peers.hpp"
#include "toy_solver.hpp"

namespace actionnet::toy {
namespace {

constexpr uint8_t question_kind = 200;
constexpr uint8_t answer_kind = 201;
constexpr ProtocolExtension quiz{"quiz", 1 << 5, question_kind, answer_kind};

struct QuizServer : ServerExtension {
  explicit QuizServer(const ProtocolExtension& own = quiz) : ServerExtension(own) {}

  Refusal receive(Peer& peer, std::span<const uint8_t> bytes) override {
    if (bytes.size() != 2 || bytes[0] != question_kind) {
      return Error{ErrorCode::malformed, "that is no question"};
    }
    if (!peer.seated) return std::nullopt;
    const auto answer = static_cast<uint8_t>(bytes[1] + raw(peer.seated->seat));
    peer.endpoint.send_written([&](Bytes& out) { write_all(out, Bytes{answer_kind, answer}); });
    return std::nullopt;
  }
  void on_seated(Peer& /*peer*/) override { ++seated; }
  void on_unseated(const Peer& /*peer*/) override { --seated; }

  void on_forgotten(const Peer& /*peer*/) override { ++forgotten; }

  int seated = 0;
  int forgotten = 0;
};

struct QuizClient : ClientExtension {
  QuizClient() : ClientExtension(quiz) {}

  bool receive(std::span<const uint8_t> bytes) override {
    if (bytes.size() == 2) answer = bytes[1];
    return bytes.size() == 2;
  }
  void end_update(Endpoint& endpoint, Time /*now*/) override {
    if (!answer) endpoint.send_written([&](Bytes& out) { write_all(out, question); });
  }

  Bytes question{question_kind, 40};
  std::optional<int> answer;
};

// With a plain server, and beside the rooms extension.
class AToyExtension : public ::testing::TestWithParam<bool> {
 protected:
  ActionNetClient& join(QuizClient* extension) {
    ActionNetClient& joiner =
        *sim.add_player({.link = {100'000, 10'000, 50'000}, .returns = false}).client;
    if (extension != nullptr) add_extension(joiner, *extension);
    sim.run_for(3 * second_us);
    return joiner;
  }

  const Race race;
  const Fair fair;
  const Game& game = GetParam() ? static_cast<const Game&>(fair) : race;
  QuizServer server;
  QuizClient client;
  Netsim sim{game, *start_match(game), 1};
};

INSTANTIATE_TEST_SUITE_P(, AToyExtension, ::testing::Bool(),
                         [](const auto& has_room) { return has_room.param ? "room" : "plain"; });

TEST_P(AToyExtension, CarriesItsPacketsForALateJoinerAndLeavesOtherClientsAlone) {
  add_extension(sim.server(), server);
  const ActionNetClient& without = join(nullptr);
  ActionNetClient& with = join(&client);
  EXPECT_EQ(client.answer, 42);
  EXPECT_EQ(without.stage(), Stage::playing);
  EXPECT_EQ(with.stage(), Stage::playing);
  EXPECT_EQ(sim.counts().desyncs, 0);
  EXPECT_EQ(server.seated, 1);

  sim.server().kick(with.seat().value());
  sim.run_for(2 * second_us);
  EXPECT_EQ(server.seated, 0);
  EXPECT_EQ(server.forgotten, 1);
}

TEST_P(AToyExtension, IsSilentWithAServerThatLacksIt) {
  EXPECT_EQ(join(&client).stage(), Stage::playing);
  EXPECT_EQ(client.answer, std::nullopt);
}

TEST_P(AToyExtension, CanDropAPeerForABadPacket) {
  add_extension(sim.server(), server);
  client.question = {answer_kind};
  EXPECT_THAT(join(&client).ending().value().message, ::testing::HasSubstr("that is no question"));
}

TEST_P(AToyExtension, IsNotGivenAKindThatIsNotItsOwn) {
  add_extension(sim.server(), server);
  client.question = {answer_kind + 1, 0};
  EXPECT_THAT(join(&client).ending().value().message, ::testing::HasSubstr("kind 202 is unknown"));
}

TEST_P(AToyExtension, NeedsABitAndKindsOfItsOwn) {
  add_extension(sim.server(), server);
  for (const ProtocolExtension& clashing : {ProtocolExtension{"bit", quiz.bit, 30, 30},
                                            {"kinds", 1 << 6, answer_kind, 210},
                                            {"core", 1 << 6, 14, 14},
                                            {"backward", 1 << 6, 31, 30},
                                            {"rule check", rule_check_extension.bit}}) {
    QuizServer other(clashing);
    EXPECT_DEATH(add_extension(sim.server(), other), "of its own");
  }
}

}  // namespace
}  // namespace actionnet::toy
