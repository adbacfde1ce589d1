// The identities layer's cases.

#include "actionnet/internal/math/hash.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/identities/keyed_clients.hpp"

namespace actionnet::kit {
namespace {

constexpr std::optional<uint8_t> no_key;

void add_ownership(Recorder& recorder) {
  recorder.begin_group("owner",
                       "The owner joins, a stranger with its identity is denied, and the owner "
                       "joins again and has its items.",
                       {"identities.join", "identities.owners"});
  for (const uint8_t key : std::initializer_list<uint8_t>{1, 0}) {
    KeyedClients clients(recorder);
    const uint32_t first = clients.expect_admitted(key, ann, 1);
    give_stacks(clients, first_pawn, {coins(7)});
    clients.wait(20);
    clients.expect_denied(2, ann);
    clients.leave(first);
    clients.expect_denied(2, ann);
    clients.expect_denied(no_key, ann);
    clients.expect_admitted(key, bob, 1);
    clients.expect_admitted(key, ann, 2);
    clients.owners();
  }

  recorder.begin_group("unowned",
                       "An identity from a file of format 1 goes to the first key that becomes a "
                       "member with it, and to no peer that is turned away.",
                       {"identities.owners", "identities.vault"});
  KeyedClients clients(recorder, {.spectators = 0});
  clients.load({{{ann}, {coins(3)}}});
  clients.expect_denied(1, ann, {.ticket = {{0}}});
  const uint32_t spectator = clients.claim(1, ann, {.is_spectator = true});
  clients.wait(10, {{sent_away(spectator, "full")}});
  clients.expect_denied(1, identity_of_seat(one));
  const uint32_t guest = clients.new_peer(1);
  clients.greet(guest, 0);
  clients.say(guest, packets::Spawn{room_challenge});
  clients.wait(40, {{seated_in(guest, 1)}});
  const uint32_t keyless = clients.expect_admitted(no_key, ann, 2);
  clients.expect_denied(2, ann);
  clients.expect_denied(2, identity_of_seat(one), {.ticket = vouching_ticket});
  clients.owners();
  clients.leave(keyless);
  clients.expect_admitted(3, ann, 2);
  clients.owners();

  recorder.begin_group("vouched",
                       "A game that vouches moves the identity to the peer's key, if it has one.",
                       {"identities.join", "identities.owners"});
  KeyedClients vouched(recorder);
  Vault owned;
  owned.owners = {{ann, key_numbered(1)}, {bob, key_numbered(1)}};
  vouched.load(owned);
  vouched.expect_denied(2, ann, {.ticket = {{2, 2}}});
  vouched.expect_admitted(2, ann, 1, {.ticket = vouching_ticket});
  vouched.expect_admitted(no_key, bob, 2, {.ticket = vouching_ticket});
  vouched.owners();
  vouched.expect_denied(1, ann);
  vouched.expect_denied(no_key, ann, {.ticket = vouching_ticket});
  vouched.expect_admitted(3, ann, 1, {.ticket = vouching_ticket});
  vouched.expect_denied(2, ann, {.token = issued});
  vouched.expect_admitted(1, bob, 2);
  vouched.owners();
}

void add_deferred_claims(Recorder& recorder) {
  recorder.begin_group("two-claims",
                       "A peer whose join was deferred cannot change its identity, if it has a key "
                       "or the room has an owner.",
                       {"identities.join"});
  const Annexe porch(Annexe::Kind::porch);
  const Tail deferring_ticket{{1}};
  for (const auto& [key, has_owner, first, second] :
       {std::tuple{std::optional<uint8_t>(1), false, ann, bob},
        {1, false, ann, ann},
        {1, false, Identity::server, ann},
        {no_key, true, ann, bob},
        {no_key, false, ann, bob}}) {
    KeyedClients clients(recorder, porch, Replication::state, {}, *start_match(porch));
    Vault vault;
    if (has_owner) vault.owners = {{cat, key_numbered(2)}};
    clients.ask("identities.load", Hex{encode_vault(porch.schema(), vault)}, 10);
    const uint32_t peer = clients.claim(key, first, {.ticket = deferring_ticket});
    clients.wait(10, {{}, {fact(peer, "spawned"), fact(peer, "goodbye")}});
    clients.knock(peer, second);
    const bool is_denied = first != second && (key || has_owner);
    clients.wait(10, {{is_denied ? sent_away(peer, "denied") : seated_in(peer, 1)}});
    clients.owners();
  }
}

void add_keyed_returns(Recorder& recorder) {
  recorder.begin_group("token", "A token works only with the key of the member's last connection.",
                       {"identities.join"});
  for (const std::optional<uint8_t> key : {std::optional<uint8_t>(1), no_key}) {
    KeyedClients clients(recorder);
    clients.ask("net.disconnect", clients.expect_admitted(key, ann, 1));
    clients.expect_denied(key ? no_key : 0, ann, {.token = issued});
    clients.expect_denied(2, ann, {.token = issued});
    clients.expect_admitted(key, ann, 1, {.token = issued, .ticket = {{0}}});
    clients.owners();
  }

  recorder.begin_group("crashed",
                       "The owner takes its seat back with no token, and keeps its name. The game "
                       "is still asked.",
                       {"identities.join"});
  for (const bool is_spectator : {false, true}) {
    KeyedClients clients(recorder);
    const int seat = is_spectator ? 0 : 1;
    const uint32_t old = clients.expect_admitted(
        1, ann, seat, {.is_spectator = is_spectator, .display_name = "Ann"});
    clients.expect_denied(1, ann, {.is_spectator = is_spectator, .ticket = {{0}}});
    clients.expect_denied(1, ann, {.is_spectator = !is_spectator});
    const uint32_t next =
        clients.claim(1, ann, {.is_spectator = is_spectator, .display_name = "Other"});
    clients.wait(10, {{seated_in(next, seat), sent_away(old, "kicked"),
                       member_for(next, ann, {{"name", "Ann"}}),
                       fact(next, "pass", {{"token", to_json(issued)}})}});
    clients.give_receipt(next);
    clients.wait(10);
    clients.ask("net.disconnect", next);
    clients.wait(40);
    clients.expect_admitted(1, ann, seat, {.is_spectator = is_spectator});
    clients.news();
  }

  recorder.begin_group("just-left", "The owner's join waits while its member is being removed.",
                       {"identities.join"});
  for (const bool is_spectator : {false, true}) {
    KeyedClients clients(recorder);
    clients.say(clients.expect_admitted(1, ann, 1), packets::Goodbye{Reason::left});
    const uint32_t stranger = clients.claim(2, ann);
    const uint32_t owner = clients.claim(1, ann, {.is_spectator = is_spectator});
    clients.wait(
        50, {{sent_away(stranger, "denied")}, {fact(owner, "spawned"), fact(owner, "goodbye")}});
    clients.knock(owner, ann, {.is_spectator = is_spectator});
    clients.wait(10, {{seated_in(owner, is_spectator ? 0 : 1)}});
  }
}

void add_forgetting(Recorder& recorder) {
  recorder.begin_group("limit",
                       "Over the limit, only a new owner that leaves no items is forgotten.",
                       {"identities.owners"});
  for (const int32_t most_owners : {0, 3, 4}) {
    KeyedClients clients(recorder);
    Vault vault{{{Identity{14}, "chest"}, {coins(1)}}};
    vault.owners = {{ann, key_numbered(1)}};
    clients.load(vault, most_owners);
    const std::vector<uint32_t> peers{
        clients.expect_admitted(2, bob, 1), clients.expect_admitted(3, cat, 2),
        clients.expect_admitted(1, ann, 3), clients.expect_admitted(4, Identity{14}, 4)};
    give_stacks(clients, first_pawn, {coins(7)});
    for (const size_t index : {2, 0, 3, 1}) clients.leave(peers[index]);
    clients.owners();
  }

  recorder.begin_group("chosen",
                       "An identity that the server chose is forgotten if it leaves no items.",
                       {"identities.owners"});
  KeyedClients clients(recorder);
  Vault vault;
  vault.owners = {{Identity::server, key_numbered(9)}};
  clients.load(vault);
  clients.leave(clients.expect_admitted(1, Identity::server, 1));
  clients.owners();
}

Hex sealed_vault(Bytes body) {
  write_value(body, xxhash32(body));
  return {body};
}

void add_owned_vaults(Recorder& recorder) {
  recorder.begin_group(
      "vault", "Format 2 is used only for a vault with owners, which are in unsigned order.",
      {"identities.vault"});
  const std::vector<VaultEntry> entries{{bob, "", {coins(3)}}};
  const std::vector<Owner> owners{
      {Identity::server, {}}, {bob, key_numbered(1)}, {ann, key_numbered(2)}};
  for (const auto& [some_entries, some_owners] :
       {std::pair{entries, owners}, {entries, {}}, {{}, {owners[1]}}}) {
    const Json file =
        recorder.begin_case("identities.write_vault", parlour_id(), some_entries, some_owners).ok;
    recorder.step("identities.read_vault", parlour_id(), file);
  }

  recorder.begin_group("damaged-vault", "Each check of a file in format 2.", {"identities.vault"});
  Vault vault;
  vault.owners = {{bob, key_numbered(1)}, {cat, key_numbered(2)}};
  Bytes body = encode_vault(parlour().schema(), vault);
  body.resize(body.size() - 4);
  const size_t count_at = body.size() - 84;
  const auto changed = [&](size_t index, uint8_t value, size_t size) {
    Bytes bytes = body;
    bytes[index] = value;
    bytes.resize(size);
    return sealed_vault(bytes);
  };
  Hex unsummed = sealed_vault(body);
  unsummed.bytes[count_at + 20] ^= 1;
  for (const Hex& file :
       {changed(4, 0, body.size()), changed(4, 1, body.size()), changed(4, 3, body.size()),
        changed(5, 1, body.size()), changed(4, 2, count_at), changed(count_at, 0, count_at + 4),
        changed(count_at, 1, body.size()), changed(count_at, 3, body.size()),
        changed(count_at + 3, 0x80, body.size()), changed(4, 2, body.size() - 1),
        changed(count_at + 44, 12, body.size()), changed(count_at + 44, 11, body.size()),
        unsummed}) {
    recorder.begin_case("identities.read_vault", parlour_id(), file);
  }
  KeyedClients clients(recorder);
  clients.load(vault);
  clients.ask("identities.load", unsummed, 0);
  clients.leave(clients.expect_admitted(3, ann, 1));
  clients.owners();

  recorder.begin_group("reloaded", "A file with no owners replaces the room's owners too.",
                       {"identities.vault"});
  KeyedClients reloaded(recorder);
  reloaded.load(vault);
  reloaded.load({{{bob}, {coins(3)}}});
  reloaded.expect_admitted(3, bob, 1);
  reloaded.owners();
}

}  // namespace

void add_identity_cases(VectorFiles& files) {
  add_files(files, "identities",
            {{"owners", add_ownership},
             {"claims", add_deferred_claims},
             {"returns", add_keyed_returns},
             {"forgetting", add_forgetting},
             {"vault", add_owned_vaults}});
}

}  // namespace actionnet::kit
