// No item is made or lost.

#include <set>

#include "actionnet/internal/rooms/requests.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "support/market.hpp"

namespace actionnet::testing {
namespace {

Totals after_steps(Totals totals, const Transaction& steps) {
  for (const ItemStep& step : steps) {
    if (step.action == Action::add) totals[step.item] += step.count;
    if (step.action == Action::remove) totals[step.item] -= step.count;
  }
  std::erase_if(totals, [](const auto& total) { return total.second == 0; });
  return totals;
}

RC_GTEST_PROP(ATransaction, ChangesOnlyWhatItAddsAndRemovesOrNothingAtAll, (uint64_t seed)) {
  kit::Rng rng(seed);
  ParlourScene scene;
  scene.hold(first_pawn, {coins(7), a_sword(), {}});
  const BodyId chest = scene.add_crate(kit::px(100, 150), {coins(10), coins(4), {}});
  const std::array bodies{first_pawn, first_pawn, chest, chest, second_pawn};
  int done = 0;
  for (int i = 0; i < 300; ++i) {
    const State before = scene.state;
    const Transaction steps = kit::random_transaction(rng, bodies);
    const Settlement settlement =
        i % 2 == 0 ? parlour().inventories().transact(scene.controls, steps)
                   : carry_out_request(parlour(), scene.controls, one, steps, [] { return true; });
    done += settlement.is_done() ? 1 : 0;
    RC_ASSERT(settlement.is_done() || scene.state == before);
    RC_ASSERT(!settlement.is_done() || totals_in(parlour(), scene.state) ==
                                           after_steps(totals_in(parlour(), before), steps));
    for (const BodyId body : bodies) {
      for (const Stack& stack : parlour().inventories().stacks_of(scene.state, body)) {
        RC_ASSERT(stack.count <= parlour().inventories().stack_limit(stack.item));
      }
    }
  }
  RC_ASSERT(done > 0);
}

class MarketDay {
 public:
  explicit MarketDay(uint64_t seed) : rng_(seed) {
    game_.options = {.has_lobby = true, .grace_ms = 3000};
    game_.script = [this](Membership& me, const GameView& view, const Picture&) {
      haggle(me, view);
    };
    const State start = *start_match(game_);
    writer.emplace(game_.schema(), start, [this](auto bytes) { write_all(replay, bytes); });
    sim.emplace(game_, start, seed, ServerOptions{},
                ServerListeners{.on_tick = [this](const Frame& frame, const WorldManager& world) {
                  writer->add(frame, world.state());
                  audit(world.state());
                }});
    sim->room()->vault = {{{{}, "stall"}, {coins(10), coins(5), a_sword()}},
                          {{Identity{1}}, {coins(3), {}, a_sword()}},
                          {{Identity{2}}, {coins(9)}}};
    stock_ = totals_in(game_, start, sim->room()->vault);
    for (size_t i = 0; i < traders_.size(); ++i) arrive(i);
  }

  void run(int64_t duration_us) {
    for (sim->room()->start_round(1, 2); sim->now_us() < duration_us; sim->run_for(300 * ms)) {
      const size_t who = rng_.between(0, 3);
      Netsim::Player& trader = *traders_[who];
      if (trader.client->ending()) arrive(who);
      const int32_t fate = rng_.between(0, 39);
      if (fate < 3) cut_off(trader);
      if (fate >= 3 && fate < 5) trader.client->leave();
      if (fate == 5) sim->room()->kick(Identity{who + 1});
      if (fate >= 6 && fate < 14) trader.client->disconnect();
      if (fate >= 14 && fate < 36) cut_off(trader, false);
      if (fate == 36) sim->room()->return_to_lobby(10);
      if (fate > 37 || sim->room()->round().number == 0) {
        sim->room()->start_round(rng_.between(1, 3), 10);
      }
    }
  }

  const Market& game() const { return game_; }

  Bytes replay;
  std::optional<ReplayWriter> writer;
  std::optional<Netsim> sim;
  int bad_ticks = 0;
  int transfers = 0;
  int answered_twice = 0;

 private:
  void arrive(size_t who) {
    SimulatedClientOptions options = as(who + 1, {120'000, 40'000, 150'000, 1, 200'000, 100'000});
    options.room_listeners.on_inventory =
        [this, index = sim->players().size()](const InventoryNews& news) {
          const Token token = sim->players()[index].member->room().profile().token;
          for (const ItemAnswer& answer : news.answers) {
            answered_twice += answered_.emplace(token.first, answer.number).second ? 0 : 1;
          }
          transfers += news.changed.size() > 1 ? 1 : 0;
        };
    traders_[who] = &sim->add_player(options);
  }

  void haggle(Membership& me, const GameView& view) {
    const Player* player = view.player(me.self()->seat);
    if (player == nullptr || !rng_.one_in(3)) return;
    view.for_each_body(game_.crate, [&](const Body& stall) {
      Transaction steps{ItemStep::open(stall.id)};
      for (const ItemStep& step :
           kit::random_transaction(rng_, std::array{player->body, stall.id})) {
        steps.push_back(step);
      }
      steps.push_back(ItemStep::close(BodyId{++serial_}));
      static_cast<void>(me.request(steps));
    });
  }

  void audit(const State& state) {
    Totals saved;
    for (const auto& [key, stacks] : sim->room()->all_inventories(state)) add_to(saved, stacks);
    bad_ticks += totals_in(game_, state, sim->room()->vault) == stock_ && saved == stock_ ? 0 : 1;
  }

  kit::Rng rng_;
  Market game_;
  Totals stock_;
  std::set<std::pair<uint64_t, uint32_t>> answered_;
  std::array<Netsim::Player*, 4> traders_{};
  uint32_t serial_ = 1'000'000;
};

TEST(AMarket, KeepsEveryItemThroughLossDuplicationDropsKicksAndNewLevels) {
  int transfers = 0;
  int returns = 0;
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    MarketDay day(seed);
    day.run(40 * seconds);
    EXPECT_EQ(day.bad_ticks, 0);
    EXPECT_EQ(day.answered_twice, 0);
    for (const auto& [serial, times] : day.game().carried_out) ASSERT_EQ(times, 1) << raw(serial);
    transfers += day.transfers;
    for (const Netsim::Player& player : day.sim->players()) returns += player.returns;
    EXPECT_FALSE(day.writer->finish(day.sim->server().state()));
    EXPECT_EQ(message_of(verify_replay(day.game(), *read_replay(day.replay))), "");
    day.sim.reset();
  }
  EXPECT_GT(transfers, 1000);
  EXPECT_GT(returns, 50);
  RecordProperty("transfers", transfers);
  RecordProperty("returns", returns);
}

TEST(Turns, FavourNoSeat) {
  int firsts = 0;
  for (uint32_t tick = 0; tick < 10'000; ++tick) {
    firsts += turn_of(one, Tick{tick}) < turn_of(two, Tick{tick}) ? 1 : 0;
  }
  EXPECT_NEAR(firsts, 5000, 200);
}

}  // namespace
}  // namespace actionnet::testing
