// What is hidden never reaches a client.

#include <deque>

#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/world/rigid_body/body_interest.hpp"
#include "generator/scenes/swarm_room.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

using kit::px;

// Player one runs and shoots in the left of a wide parlour. All that differs with `secret` is
// behind a wall far to the right, or beside it and not for its eyes.
class TappedMatch {
 public:
  explicit TappedMatch(uint64_t secret) : secrets_(secret) {
    server_->give(Configure{{.size = px(3000, 300), .wall_restitution = 500}});
    for (const int x : {400, 900}) {
      server_->give(
          Spawn{{.type = BodyType::fixed, .shape = kit::crate(40, 400), .position = px(x, 150)}});
    }
    watcher_ = std::make_unique<RoomBotClient>(parlour(), Time{}, 1, Profile{Identity{1}});
    run(60);
    other_ = std::make_unique<RoomClient>(parlour(), now(), Profile{Identity{2}});
    while (find_player(state(), two) == nullptr) run(1);
    others_body_ = find_player(state(), two)->body;
    server_->give(Teleport{others_body_, px(2000, 150)});
    for (const Vec2 spot : {px(60, 140), px(2000, 175)}) {
      server_->give(SpawnBlueprint{parlour().crate, Seat::none, spot});
      run(1);
      crates_.push_back(BodyId{raw(state().world.next_id) - 1});
      server_->give(SetVariable{static_cast<uint16_t>(parlour().schema().room.first + 4),
                                raw(crates_.back()), 3});
    }
    for (int i = 0; i < 30; ++i) {
      server_->give(SpawnBlueprint{
          parlour().drill.pawn, Seat::none, far_spot(), {}, secrets_.within(px(400))});
    }
    // It is beside player one, and touches nothing.
    server_->give(Spawn{{.blueprint = parlour().trap, .position = px(100, 100), .mask = 0}});
    run(10);
  }

  void stir_secrets() {
    const Parlour& game = parlour();
    other_->sampler().set({secrets_.one_in(4) ? bit_of(game.drill.brake) : 0,
                           {static_cast<int16_t>(secrets_.between(-100, 100))}});
    server_->give(SetVariable{raw(game.code), 0, secrets_.between(0, 9999)});
    server_->give(SetVariable{raw(game.drill.cooldown), raw(two), secrets_.between(0, 9999)});
    for (const BodyId body : {others_body_, crates_[0], crates_[1]}) {
      give_stack(*server_, body, 0, coins(secrets_.between(1, 10)));
    }
    static_cast<void>(other_->room().request(
        {secrets_.one_in(2) ? ItemStep::open(crates_[1]) : ItemStep::close(crates_[1])}));
    for (const Body& body : state().world.awake) {
      if (body.blueprint != game.trap) continue;
      server_->give(Teleport{body.id, px(100, 100) + secrets_.within(px(50))});
    }
  }

  void run(int ticks) {
    for (const int64_t end_us = network_.now_us + ticks * 16'667; network_.now_us < end_us;) {
      network_.now_us += 4 * ms;
      pump(*server_, tap_, now());
      pump(*watcher_, first_cable_, now());
      if (other_) pump(*other_, second_cable_, now());
    }
  }

  const State& state() const { return server_->state(); }
  const std::vector<Bytes>& sent() const { return tap_.sent; }
  const RoomBotClient& watcher() const { return *watcher_; }
  RoomServer& server() { return *server_; }

 private:
  struct Tap : Transport {
    explicit Tap(Transport& tapped) : inner(tapped) {}
    std::optional<Delivered> receive() override { return inner.receive(); }
    void send(PeerId to, std::span<const uint8_t> bytes) override {
      if (to == SimulatedNetwork::peer_of(0)) sent.emplace_back(bytes.begin(), bytes.end());
      inner.send(to, bytes);
    }
    Transport& inner;
    std::vector<Bytes> sent;
  };

  Time now() const { return time_from_us(network_.now_us); }
  Vec2 far_spot() { return px(2000, 150) + secrets_.within(px(130)); }

  kit::Rng secrets_;
  SimulatedNetwork network_;
  Transport& first_cable_ = network_.add_client(bad_link, 1);
  Transport& second_cable_ = network_.add_client({50'000}, 2);
  Tap tap_{network_.server_side()};
  std::unique_ptr<RoomServer> server_ =
      *RoomServer::open(parlour(), *start_match(parlour()), Time{}, [] { return 7; });
  std::unique_ptr<RoomBotClient> watcher_;
  std::unique_ptr<RoomClient> other_;
  BodyId others_body_{};
  std::vector<BodyId> crates_;
};

void play_out(TappedMatch& match) {
  for (int i = 0; i < 200; ++i) {
    match.stir_secrets();
    match.run(6);
  }
}

TEST(Secrets, LeaveEveryByteThatAClientIsSentTheSame) {
  TappedMatch first(0);
  play_out(first);
  ASSERT_EQ(first.watcher().stage(), Stage::playing);
  EXPECT_EQ(first.watcher().prediction_stats().desyncs, 0);
  EXPECT_GT(GameView(first.state()).get(parlour().drill.shots), 3);
  EXPECT_GT(first.sent().size(), 600);
  for (uint64_t secret = 1; secret <= 10; ++secret) {
    TappedMatch second(secret);
    play_out(second);
    ASSERT_NE(second.state().world, first.state().world);
    ASSERT_NE(second.state().values, first.state().values);
    EXPECT_TRUE(second.sent() == first.sent()) << secret;
  }
  RecordProperty("packets", static_cast<int>(first.sent().size()));
}

TEST(Secrets, ButOnePublicVariableChangesThem) {
  TappedMatch first(0);
  TappedMatch second(0);
  second.server().give(SetVariable{raw(parlour().drill.hits), raw(two), 1});
  first.run(10);
  second.run(10);
  EXPECT_FALSE(second.sent() == first.sent());
}

RC_GTEST_PROP(AView, IsLegalAndHasExactlyTheBodiesThatAreShown, (uint64_t seed)) {
  kit::Rng rng(seed);
  ParlourScene scene;
  Interest interest(parlour());
  std::vector<BodyId> shown;
  State view;
  for (int i = 0; i < 40; ++i) {
    Frame frame = kit::random_frame(rng, scene.state);
    frame.commands.emplace_back(SpawnBlueprint{static_cast<BlueprintId>(rng.between(5, 8)),
                                               Seat::none, px(200, 150) + rng.within(px(140))});
    scene.play(frame);
    const RoomVisibility visibility(parlour(), scene.state, {one});
    std::vector<Body> expected = all_bodies(scene.state.world);
    std::erase_if(expected, [&](const Body& body) {
      return !is_visible(body, visibility, std::binary_search(shown.begin(), shown.end(), body.id));
    });
    interest.index(scene.state);
    const State last = view;
    interest.make_view({one}, shown, view, &last);
    RC_ASSERT(all_bodies(view.world) == expected);
    RC_ASSERT(message_of(check_state(view)) + message_of(check_fit(parlour().schema(), view)) ==
              "");
    State predicted = view;
    step(parlour(), predicted, {}, scene.workspace);
    RC_ASSERT(message_of(check_state(predicted)) == "");
  }
}

TEST(Hiding, CannotBeReplicatedByInputs) {
  const auto server =
      RoomServer::open(tag(), *start_match(tag()), Time{}, [] { return 7; }, {Replication::inputs});
  ASSERT_FALSE(server);
  EXPECT_THAT(server.error().message, HasSubstr("use state replication"));
}

TEST(Hiding, SendsEachOf64PlayersInASwarmAtMost12KilobytesASecond) {
  const kit::SwarmStats figures = kit::measure_swarm(2000, 2);
  EXPECT_EQ(figures.playing, 64);
  EXPECT_EQ(figures.desyncs, 0);
  EXPECT_NEAR(figures.bodies_seen, 60, 3);
  EXPECT_LT(figures.down_bytes_per_s, 12'000);
}

}  // namespace
}  // namespace actionnet::testing
