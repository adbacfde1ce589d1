// [rooms.vault] Which of a room's bodies have their items kept, and under what key.

#include <algorithm>
#include <charconv>

#include "room_impl.hpp"

namespace actionnet {
namespace {

// A client that claimed no identity can come back under the one that it was given, but most never
// will. So its entry has this name and a number that counts up, which a file keeps too.
constexpr std::string_view unclaimed = "unclaimed ";

std::optional<uint64_t> number_of_unclaimed(const VaultKey& key) {
  if (key.identity == Identity::server || !key.name.starts_with(unclaimed)) return std::nullopt;
  uint64_t number = 0;
  std::from_chars(key.name.data() + unclaimed.size(), key.name.data() + key.name.size(), number);
  return number;
}

}  // namespace

VaultKey Room::Impl::key_of(Identity identity) const {
  return {identity, records_.find(identity)->second.vault_name};
}

void Room::Impl::note_made_up(Identity identity) {
  std::multimap<uint64_t, Vault::iterator> by_age;
  for (auto entry = room_.vault.begin(); entry != room_.vault.end(); ++entry) {
    if (const auto number = number_of_unclaimed(entry->first)) by_age.emplace(*number, entry);
  }
  if (!by_age.empty()) last_made_up_ = std::max(last_made_up_, by_age.rbegin()->first);
  size_t left = by_age.size();
  for (const auto& [number, entry] : by_age) {
    if (left < limits::unclaimed_identities) break;
    if (roster_.find(entry->first.identity) != nullptr) continue;
    room_.vault.owners.erase(entry->first.identity);
    room_.vault.erase(entry);
    --left;
  }
  records_[identity].vault_name = std::string(unclaimed) + std::to_string(++last_made_up_);
}

void Room::Impl::note_claimed(Identity identity) {
  const auto entry = room_.vault.lower_bound({identity, std::string(unclaimed)});
  if (entry == room_.vault.end() || entry->first.identity != identity ||
      !number_of_unclaimed(entry->first)) {
    return;
  }
  deposit(room_.vault, {identity}, room_.vault.extract(entry).mapped());
}

// [identities.owners]
void Room::Impl::set_owner(Identity identity, const PublicKey& key) {
  if (room_.vault.owners.insert_or_assign(identity, key).second) {
    records_[identity].is_first_owner = true;
  }
}

// [identities.owners] For a member that is about to be gone.
void Room::Impl::release_owner(Identity identity) {
  Vault& kept = room_.vault;
  const auto entry = kept.lower_bound({identity});
  if (entry != kept.end() && entry->first.identity == identity) return;
  const Record& record = records_[identity];
  const bool is_made_up = !record.vault_name.empty();
  if (is_made_up || (record.is_first_owner && std::ssize(kept.owners) > room_.options.owners)) {
    kept.owners.erase(identity);
  }
}

// One key each, or a body's items would be saved twice. A name comes before its player's identity.
std::map<BodyId, VaultKey> Room::Impl::keys_of_bodies(const GameView& present) const {
  std::map<BodyId, VaultKey> keys;
  for (const auto& [name, body] : kept_bodies_) keys.emplace(body, VaultKey{{}, name});
  for (const Member& member : roster_) {
    const Player* player = member.is_playing ? present.player(member.seat) : nullptr;
    if (player != nullptr) keys.emplace(player->body, key_of(member.identity));
  }
  keys.erase(BodyId::none);
  return keys;
}

Refusal Room::Impl::keep_in_vault(Authority& server, const std::string& name, BodyId body) {
  if (name.size() > limits::name_bytes) {
    return Error{ErrorCode::out_of_range, "a name in the vault has at most 64 bytes"};
  }
  const VaultKey key{{}, name};
  std::erase_if(kept_bodies_, [body](const auto& kept) { return kept.second == body; });
  if (const auto old = kept_bodies_.find(name); old != kept_bodies_.end()) {
    stow(room_.vault, key, game_.inventories(), server, old->second);
  }
  kept_bodies_[name] = body;
  unpack(room_.vault, key, game_.inventories(), server, body);
  return std::nullopt;
}

bool Room::Impl::put_in_vault(Authority& server, BodyId body) {
  const auto key = keys_of_bodies(server).extract(body);
  if (key.empty()) return false;
  stow(room_.vault, key.mapped(), game_.inventories(), server, body);
  std::erase_if(kept_bodies_, [body](const auto& kept) { return kept.second == body; });
  return true;
}

// Every body that it owns goes when it leaves.
void Room::Impl::store_player_items(Authority& server, Seat seat) {
  for (const auto& [id, key] : keys_of_bodies(server)) {
    const std::optional<Body> body = server.body(id);
    // Another player's body is not a kept one, whoever owns it.
    const bool is_kept_for_it = key.identity == Identity{} && body && body->owner == seat;
    if (id == server.player(seat)->body || is_kept_for_it) put_in_vault(server, id);
  }
}

Vault Room::all_inventories(const GameView& present) const {
  Vault all = vault;
  for (const auto& [body, key] : impl_->keys_of_bodies(present)) {
    deposit(all, key, impl_->game_.inventories().stacks_of(present, body));
  }
  return all;
}

Refusal Room::keep_in_vault(Authority& server, const std::string& name, BodyId body) {
  return impl_->keep_in_vault(server, name, body);
}

bool Room::put_in_vault(Authority& server, BodyId body) {
  return impl_->put_in_vault(server, body);
}

}  // namespace actionnet
