// [rooms.join], [rooms.away] How members come and go.

#include <utility>

#include "room_host.hpp"

namespace actionnet {
namespace {

std::string about_another_owner(const Applicant& applicant) {
  const std::string text =
      "The identity " + std::to_string(raw(applicant.identity)) + " belongs to another key. ";
  if (!applicant.key) return text + "It can be used only over an encrypted connection.";
  return text + "Join from the device that first used it, or ask the server's owner to move it " +
         "to this device's key, " + to_string(*applicant.key) + ".";
}

// [identities.join]
bool is_owned_by_another(const Vault& vault, Identity identity, const PublicKey& key) {
  const auto owner = vault.owners.find(identity);
  return owner != vault.owners.end() && owner->second != key;
}

}  // namespace

void RoomHost::request_seat(Peer& peer) {
  admit(peer,
        {.is_guest = true, .origin = peer.origin, .peer = peer.endpoint.peer(), .key = peer.key});
}

void RoomHost::take_join(Peer& peer, const packets::Join& join) {
  if (join.challenge != peer.challenge) return;
  if (peer.seated) {
    peer.endpoint.send(packets::Spawned{peer.seated->seat});
  } else if (!take_return(peer, join) && keeps_claim(peer, join.identity)) {
    admit(peer, {join.identity, join.display_name, join.is_spectator, false, peer.origin,
                 join.ticket, peer.endpoint.peer(), peer.key});
  }
}

// [identities.join] False if the peer is dropped. A game that has deferred its decision may still
// be checking the first identity.
bool RoomHost::keeps_claim(Peer& peer, Identity identity) {
  if (!peer.first_claim) peer.first_claim = raw(identity);
  if (*peer.first_claim == raw(identity) || (!peer.key && room().vault.owners.empty())) return true;
  peers_.drop(peer, Reason::denied, "You have claimed two identities on one connection.");
  return false;
}

bool RoomHost::take_return(Peer& peer, const packets::Join& join) {
  const auto found = sessions_.find(join.identity);
  if (found == sessions_.end() || !found->second.can_return || join.token != found->second.token ||
      room_.records_[join.identity].dismissal) {
    return false;
  }

  // [identities.join]
  if (peer.key != found->second.key) return false;
  if (peer.key && is_owned_by_another(room().vault, join.identity, *peer.key)) return false;

  resume(join.identity, peer);
  return true;
}

void RoomHost::resume(Identity identity, Peer& peer) {
  if (const std::unique_ptr<Connection> old = std::move(sessions_[identity].connection)) {
    identities_.erase(old->peer->endpoint.peer());
    peers_.drop(*old->peer, Reason::kicked, "You have joined again from elsewhere.");
  }
  room_.change(identity, [](Member& member) { member.is_away = false; });
  connect(identity, peer, false);
}

// [identities.join] False if the peer goes on to be registered as a new member.
bool RoomHost::settle_claim(Peer& peer, const Applicant& applicant) {
  const auto owner = room().vault.owners.find(applicant.identity);
  const bool is_owned = owner != room().vault.owners.end();
  if (is_owned && owner->second != peer.key && !applicant.is_vouched_for) {
    peers_.drop(peer, Reason::denied, about_another_owner(applicant));
    return true;
  }
  const auto session = sessions_.find(applicant.identity);
  if (!peer.key || session == sessions_.end() || !session->second.can_return) return false;
  if (!is_owned && !applicant.is_vouched_for) return false;
  if (room_.records_[applicant.identity].dismissal) return true;
  const bool is_spectator = room().roster().find(applicant.identity)->seat == Seat::none;
  if (is_spectator != applicant.is_spectator) return false;
  resume(applicant.identity, peer);
  return true;
}

void RoomHost::admit(Peer& peer, Applicant applicant) {
  const bool is_guest = applicant.is_guest;
  const Identity claimed = applicant.identity;
  const Admission admission = room().logic().admit(room(), applicant);
  if (admission.verdict == Admission::Verdict::undecided) return;
  if (admission.verdict == Admission::Verdict::denied) {
    return peers_.drop(peer, Reason::denied, admission.text);
  }
  // [identities.join]
  if (applicant.identity != claimed) applicant.is_vouched_for = true;
  if (!is_guest && applicant.identity != Identity::server && settle_claim(peer, applicant)) return;

  if (const std::optional<packets::Goodbye> why_not = register_member(applicant, is_guest)) {
    return peers_.drop(peer, why_not->reason, why_not->text);
  }
  if (!is_guest) sessions_[applicant.identity].token = {entropy_(), entropy_()};
  sessions_[applicant.identity].can_return = !is_guest;
  connect(applicant.identity, peer, is_guest);
}

std::optional<packets::Goodbye> RoomHost::register_member(Applicant& applicant, bool is_bot) {
  Identity& identity = applicant.identity;
  const bool is_made_up = !is_bot && identity == Identity::server;
  if (is_made_up) identity = Identity{entropy_() >> 1 | 1};
  if (!is_bot && (is_reserved(identity) || room().roster().find(identity) != nullptr)) {
    return packets::Goodbye{Reason::denied,
                            "Someone with your identity is here, or has only just dropped."};
  }
  const bool watches = applicant.is_spectator && !is_bot;
  const std::optional<Seat> seat = watches ? Seat::none : peers_.seating().reserve();
  if (!seat || (watches && room().roster().spectators() >= room().options.spectators)) {
    return packets::Goodbye{Reason::full};
  }
  if (is_bot) identity = identity_of_seat(*seat);
  room_.add({.identity = identity,
             .display_name = applicant.display_name,
             .seat = *seat,
             .is_ready = is_bot,
             .is_bot = is_bot},
            is_bot);
  // [rooms.vault]
  is_made_up ? room_.note_made_up(identity) : room_.note_claimed(identity);
  return std::nullopt;
}

// [rooms.view]
RoomHost::Connection& RoomHost::connect(Identity identity) {
  Connection& connection = *(sessions_[identity].connection = std::make_unique<Connection>());
  if (hides_anything(game_.schema())) {
    connection.views.emplace(interest_, peers_.history(), rewind_cap_);
  }
  return connection;
}

void RoomHost::connect(Identity identity, Peer& peer, bool is_guest) {
  Connection& connection = connect(identity);
  connection.peer = &peer;
  identities_[peer.endpoint.peer()] = identity;
  if (!is_guest) {
    sessions_[identity].key = peer.key;                  // [identities.join]
    if (peer.key) room_.set_owner(identity, *peer.key);  // [identities.owners]
    connection.channel.emplace(game_.schema(), peer.endpoint, true,
                               peers_.history().options().peer_bytes_per_s, now_);
    connection.rate_limits.emplace(game_.schema(), now_, 2);  // [rooms.rates]
    send_roster(identity);                                    // [rooms.roster]
  }
  peers_.seat(peer, room().roster().find(identity)->seat,
              connection.views ? connection.views->snapshots() : peers_.history().snapshots(),
              is_guest);
}

// [rooms.roster]
void RoomHost::send_roster(Identity identity) {
  MemberSession& session = sessions_[identity];
  post(identity,
       letters::Pass{identity, session.token, room_.records_[identity].requests.last_request()},
       {});
  for (const Member& member : room().roster()) post(identity, member, {});
  post(identity, room().round(), {});
  if (session.connection->channel) {
    session.connection->roster_end = session.connection->channel->outgoing().backlog();
  }
  if (room().next_round()) post(identity, *room().next_round(), {});
}

std::shared_ptr<RoomHost::Local> RoomHost::add_local(std::optional<Profile> profile,
                                                     RoomListeners listeners,
                                                     const PublicKey& key) {
  Applicant applicant;
  if (profile) applicant = {profile->identity, profile->display_name, profile->is_spectator};
  if (register_member(applicant, !profile)) return nullptr;
  // The key of zeros only reserves an identity for a host, until that host has a key.
  if (profile && !is_owned_by_another(room().vault, applicant.identity, PublicKey{})) {
    room_.set_owner(applicant.identity, key);
  }
  std::shared_ptr<Local> local(
      new Local{Membership::Impl(game_, profile.value_or(Profile{}), std::move(listeners), now_),
                profile ? nullptr : game_.make_room_bot(entropy_())});
  connect(applicant.identity).local = local;
  room_.records_[applicant.identity].has_roster = true;
  send_roster(applicant.identity);
  for (const Letter& letter : std::exchange(local->inbox, {})) local->membership.receive(letter);
  return local;
}

// [rooms.away]
void RoomHost::release_seat(const Peer& peer, Reason reason, bool has_chosen) {
  const auto lost = identities_.extract(peer.endpoint.peer());
  if (lost.empty()) return;
  now_ = peers_.now();
  const Identity identity = lost.mapped();
  MemberSession& session = sessions_[identity];
  const bool is_accident = reason == Reason::timed_out || (reason == Reason::left && !has_chosen);
  const bool may_return =
      is_accident && session.connection->channel && room_.records_[identity].has_roster;
  // What came just before a goodbye still counts. Anything wrong with it no longer matters.
  if (session.connection->channel && reason == Reason::left) {
    (void)accept_letters(identity, *session.connection);
  }
  session.connection.reset();
  session.away_since = now_;
  if (may_return) room_.change(identity, [](Member& member) { member.is_away = true; });
  if (!may_return) room_.dismiss(identity, reason, {});
}

// [rooms.away]
void RoomHost::remove_member(const Member& member, Reason reason, std::string_view text) {
  const auto session = sessions_.extract(member.identity);
  if (const Connection* connection =
          session.empty() ? nullptr : session.mapped().connection.get()) {
    if (connection->local) {
      connection->local->inbox.emplace_back(letters::Gone{member.identity, reason});
    }
    if (connection->local) update_local(*connection->local);
    if (connection->peer != nullptr) {
      identities_.erase(connection->peer->endpoint.peer());
      peers_.drop(*connection->peer, reason, text);
    }
  }
  if (member.seat == Seat::none) return;
  if (host_seat_ == member.seat) host_seat_.reset();
  if (find_player(match_.state(), member.seat) != nullptr) peers_.seating().leave(member.seat);
  peers_.seating().free(member.seat);
}

}  // namespace actionnet
