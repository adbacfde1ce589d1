// Peers with several keys compete for a few identities, and vault files have owners.

#include "fuzzer/families/families.hpp"
#include "fuzzer/random/draws.hpp"
#include "generator/cases/identities/keyed_clients.hpp"
#include "generator/random/checksummed_files.hpp"

namespace actionnet::kit {
namespace {

Identity any_identity(Rng& rng) { return rng.pick({ann, ann, bob, cat}); }

Vault any_owned_vault(Rng& rng) {
  Vault vault;
  for (int left = rng.between(0, 2); left > 0; --left) {
    const VaultKey key{any_identity(rng), rng.one_in(4) ? "chest" : ""};
    vault[key] = {coins(rng.between(1, 9))};
  }
  for (int left = rng.between(0, 2); left > 0; --left) {
    const Identity identity = any_identity(rng);
    vault.owners[identity] = key_numbered(static_cast<uint8_t>(rng.between(0, 2)));
  }
  return vault;
}

void draw_claims(Draft& draft) {
  Rng& rng = draft.rng;
  KeyedClients clients(draft.recorder, {.grace_ms = rng.pick({60, 60'000}), .spectators = 1});
  const Vault vault = any_owned_vault(rng);
  clients.load(vault, rng.pick({0, 1, 2, 100'000}));
  draft.fix_steps_so_far();
  for (int turn = 0; turn < 8; ++turn) {
    const packets::Join join{.token = rng.one_in(3) ? issued : Token{},
                             .is_spectator = rng.one_in(6),
                             .ticket = rng.pick<Tail>({{}, {}, {}, vouching_ticket, {{0}}})};
    const std::optional<uint8_t> key = rng.pick<std::optional<uint8_t>>({{}, 0, 1, 1, 2});
    const uint32_t peer = clients.claim(key, any_identity(rng), join);
    clients.wait(10);
    if (!rng.one_in(5)) clients.give_receipt(peer);
    clients.wait(rng.pick({10, 40}));
    const uint32_t other = rng.between(2, narrow(peer));
    if (rng.one_in(4)) clients.ask("net.disconnect", other);
    if (rng.one_in(3)) clients.say(other, packets::Goodbye{Reason::left});
    if (rng.one_in(3)) clients.wait(80);
    clients.owners();
  }
  clients.news();
}

void draw_owned_vault(Draft& draft) {
  Rng& rng = draft.rng;
  const Vault vault = any_owned_vault(rng);
  std::vector<Owner> owners;
  for (const auto& [identity, key] : vault.owners) owners.push_back({identity, key});
  draft.recorder.begin_case("identities.write_vault", parlour_id(), entries_of(vault), owners);
  const Bytes file = encode_vault(parlour().schema(), vault);
  draft.recorder.begin_case("identities.read_vault", parlour_id(),
                            Hex{changed_vault(file, mangling(rng))});
}

}  // namespace

Families identity_families() {
  return {{"identities", "claims", "identities.join", draw_claims},
          {"identities", "vault", "identities.vault", draw_owned_vault}};
}

}  // namespace actionnet::kit
