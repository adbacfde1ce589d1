// Only an identity's owner gets its items.

#include "support/rooms.hpp"
#include "support/sealing.hpp"

namespace actionnet::testing {
namespace {

using ::testing::HasSubstr;

constexpr Identity ann{7};
constexpr uint8_t anns_key = 1;
constexpr uint8_t other_key = 2;

class AnIdentity : public ::testing::Test {
 protected:
  AnIdentity() {
    sim.wrap_server(seal_server);
    sim.room()->vault = {{{ann}, {coins(9)}}};
  }

  Netsim::Player& visit(uint8_t key, const Bytes& ticket = {}) {
    SimulatedClientOptions options = as(raw(ann));
    options.profile.ticket = ticket;
    options.returns = false;
    options.wrap = seal_client(key);
    Netsim::Player& player = sim.add_player(options);
    sim.run_for(3 * seconds);
    return player;
  }

  // Of a visit that ends before the next.
  Totals items_of_visit(uint8_t key, const Bytes& ticket = {}) {
    Netsim::Player& player = visit(key, ticket);
    if (player.client->ending()) {
      EXPECT_EQ(player.client->ending()->reason, Reason::denied);
      EXPECT_THAT(player.client->ending()->message, HasSubstr("key"));
      return {};
    }
    Totals totals;
    const State& state = sim.server().state();
    add_to(totals,
           game.inventories().stacks_of(state, find_player(state, *player.client->seat())->body));
    player.client->leave();
    sim.run_for(seconds);
    return totals;
  }

  // It vouches for the ticket {2}, as a game would for an account that its backend has checked.
  Scripted<Parlour> game;
  Netsim sim{game, *start_match(game), 1};
  const Totals anns_items{{coins(9).item, 9}};
};

TEST_F(AnIdentity, BelongsToTheKeyThatFirstUsedIt) {
  EXPECT_EQ(items_of_visit(anns_key), anns_items);
  EXPECT_THAT(items_of_visit(other_key), IsEmpty());
  EXPECT_EQ(items_of_visit(anns_key), anns_items);
}

TEST_F(AnIdentity, KeepsItsOwnerInTheVaultFile) {
  const Bytes unowned = encode_vault(game.schema(), sim.room()->vault);
  items_of_visit(anns_key);
  const Bytes owned =
      encode_vault(game.schema(), sim.room()->all_inventories(sim.server().state()));
  sim.room()->vault = *decode_vault(game.schema(), owned);
  EXPECT_THAT(items_of_visit(other_key), IsEmpty());
  sim.room()->vault = *decode_vault(game.schema(), unowned);
  EXPECT_EQ(items_of_visit(other_key), anns_items);
}

TEST_F(AnIdentity, MovesToANewKeyWhenTheOperatorOrTheGameSaysSo) {
  items_of_visit(anns_key);
  sim.room()->vault.owners[ann] = key_number(other_key).public_key();
  EXPECT_THAT(items_of_visit(anns_key), IsEmpty());
  EXPECT_EQ(items_of_visit(other_key), anns_items);

  EXPECT_EQ(items_of_visit(3, {2}), anns_items);
  EXPECT_THAT(items_of_visit(other_key), IsEmpty());
  EXPECT_EQ(items_of_visit(3), anns_items);
}

TEST_F(AnIdentity, ThatHasBeenMovedIsNotTakenBackWithTheOldKeysToken) {
  const Netsim::Player& thief = visit(other_key);
  sim.room()->vault.owners[ann] = key_number(anns_key).public_key();
  SimulatedClientOptions with_token = thief.options;
  with_token.profile = thief.member->room().profile();
  const Netsim::Player& again = sim.add_player(with_token);
  sim.run_for(2 * seconds);
  EXPECT_EQ(again.client->stage(), Stage::ended);
  EXPECT_EQ(items_of_visit(anns_key), anns_items);
}

TEST_F(AnIdentity, OfAHostWithNoKeyIsReservedUntilTheHostHasOne) {
  const auto host_once = [&](const PublicKey& key) {
    const auto server = *RoomServer::open(game, *start_match(game), {}, [] { return 1; });
    server->room().vault = sim.room()->vault;
    server->host({ann}, {}, key);
    sim.room()->vault.owners = server->room().vault.owners;
  };
  host_once({});
  EXPECT_THAT(items_of_visit(other_key), IsEmpty());
  host_once(key_number(anns_key).public_key());
  host_once(key_number(other_key).public_key());
  EXPECT_EQ(items_of_visit(anns_key), anns_items);
}

TEST_F(AnIdentity, GetsItsSeatBackAfterACrashButAStolenTokenDoesNot) {
  Netsim::Player& crashed = visit(anns_key);
  const Seat seat = *crashed.client->seat();
  const Token token = crashed.member->room().profile().token;
  cut_off(crashed);

  SimulatedClientOptions thief = as(raw(ann));
  thief.profile.token = token;
  thief.returns = false;
  thief.wrap = seal_client(other_key);
  const Netsim::Player& stranger = sim.add_player(thief);
  sim.run_for(2 * seconds);
  EXPECT_EQ(stranger.client->stage(), Stage::ended);

  EXPECT_EQ(visit(anns_key).client->seat(), seat);
  EXPECT_EQ(sim.room()->roster().size(), 1);
}

}  // namespace
}  // namespace actionnet::testing
