// What passes between a room and its members.

#include "room_host.hpp"
#include "actionnet/internal/rooms/blend.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

// [rooms.rewind]
bool has_moments(const Schema& schema) {
  return std::any_of(schema.messages.begin(), schema.messages.end(), [](const MessageDef& message) {
    return std::any_of(message.values.begin(), message.values.end(),
                       [](const FieldDef& field) { return field.type == FieldType::moment; });
  });
}

}  // namespace

// [rooms.join]
RoomHost::RoomHost(const RoomGame& game, Match& match, Peers& peers, std::optional<Seat>& host_seat,
                   Entropy entropy, Time now)
    : ServerExtension(rooms_extension),
      game_(game),
      match_(match),
      room_(Room::Impl::of(static_cast<Room&>(*match.logic()))),
      peers_(peers),
      host_seat_(host_seat),
      entropy_(std::move(entropy)),
      now_(now),
      interest_(game, match.world()) {
  room_.connections_ = this;
  room_.tick_ = match.state().tick;  // [rooms.rounds]
  room_.remember_first_level(match.state());
  peers.add_extension(*this);
  peers.set_seat_manager(*this);
  // Those whom the first state has keep their seats until they are kicked.
  for (const Player& player : match.state().players) {
    room_.add({identity_of_seat(player.seat), {}, player.seat, true, false, true, true}, true);
  }
  // [rooms.rewind]
  if (!has_moments(game.schema())) return;
  rewind_cap_ =
      std::clamp(room().options.rewind_ms, 0, 2000) * game.schema().settings.tick_rate / 1000;
  if (!hides_anything(game.schema())) shared_past_.emplace(*rewind_cap_, game.schema().solvers);
}

// [rooms.stream]
Refusal RoomHost::receive(Peer& peer, std::span<const uint8_t> bytes) {
  now_ = peers_.now();
  const Result<RoomPacket> packet = decode_room_packet(bytes);
  if (!packet) return packet.error();  // [rooms.letters]
  // [rooms.join]
  if (const auto* join = std::get_if<packets::Join>(&*packet)) {
    take_join(peer, *join);
    return std::nullopt;
  }

  const auto known = identities_.find(peer.endpoint.peer());
  Connection* connection =
      known != identities_.end() ? sessions_[known->second].connection.get() : nullptr;
  if (connection == nullptr || !connection->channel) return std::nullopt;
  const auto is_allowed = [&](const Letter& letter) {
    return connection->rate_limits->take(letter, now_);  // [rooms.rates]
  };
  const Result<std::optional<Letter>> note = connection->channel->take(*packet, is_allowed);
  if (!note) return note.error();                // [rooms.letters]
  if (*note) room_.hear(known->second, **note);  // [rooms.messages]
  // [rooms.roster]
  if (connection->channel->outgoing().received() >= connection->roster_end) {
    peer.seated->is_replicating = room_.records_[known->second].has_roster = true;
  }
  return std::nullopt;
}

// [rooms.away]
void RoomHost::begin_update(Time now) {
  now_ = now;
  const int32_t grace_us = std::clamp(room().options.grace_ms, 0, 30 * 60'000) * millisecond_us;
  for (auto& [identity, session] : sessions_) {
    Connection* connection = session.connection.get();
    if (connection == nullptr) {
      if (has_passed(grace_us, session.away_since, now)) {
        room_.dismiss(identity, Reason::timed_out, {});
      }
    } else if (connection->local) {
      for (const Letter& letter : std::exchange(connection->local->membership.outgoing, {})) {
        room_.hear(identity, letter);
      }
    } else if (connection->channel) {       // [rooms.stream]
      read_channel(identity, *connection);  // [rooms.stream]
    }
  }
}

// [rooms.rates]
Refusal RoomHost::accept_letters(Identity identity, Connection& connection) {
  connection.rate_limits->refill(now_);
  return connection.channel->read([&](const Letter& letter) {
    const bool is_allowed = connection.rate_limits->take(letter, now_);
    if (is_allowed) room_.hear(identity, letter);
    return is_allowed;
  });
}

// [rooms.stream] The connection may be gone afterwards.
void RoomHost::read_channel(Identity identity, Connection& connection) {
  const Refusal refusal = accept_letters(identity, connection);
  // [rooms.letters]
  if (refusal) return peers_.drop(*connection.peer, Reason::misbehaved, refusal->message);

  if (connection.channel->outgoing().backlog() >= limits::stream_backlog) {
    peers_.drop(*connection.peer, Reason::timed_out, "Its messages are not getting through.");
  }
}

// [rooms.stream]
void RoomHost::end_update(Time now) {
  // A local member's listener may kick, but that removes nobody until the next tick.
  for (auto& [identity, session] : sessions_) {
    if (!session.connection) continue;
    if (session.connection->channel) session.connection->channel->flush(now);
    if (session.connection->local) update_local(*session.connection->local);
  }
}

void RoomHost::update_local(Local& local) {
  for (const Letter& letter : std::exchange(local.inbox, {})) local.membership.receive(letter);
  local.membership.update(local.view ? &local.view->state : nullptr, now_);
}

// [rooms.rounds]
void RoomHost::prepare_frame(Frame& next) {
  for (const Member& member : room().roster()) {
    const bool is_in = find_player(match_.state(), member.seat) != nullptr;
    const bool should_be = room_.should_play(member, tick_after(match_.state().tick));
    if (is_in && !should_be) peers_.seating().leave(member.seat);
    // [rooms.away]
    if (member.is_playing && member.is_away) next.inputs.push_back({member.seat});

    // The seat's last player may be leaving on this very tick.
    if (member.is_playing || !should_be) continue;
    peers_.seating().join(member.seat);
    const Connection* connection = connection_of(member.identity);
    if (connection != nullptr && connection->local && connection->local->bot) {
      match_.add_bot(member.seat);
    }
  }
}

// [rooms.view]
void RoomHost::begin_sending() {
  for (auto& [identity, session] : sessions_) {
    if (!session.connection) continue;
    Connection& connection = *session.connection;
    if (connection.views) {
      connection.views->begin_tick(
          {room().roster().find(identity)->seat, room_.records_[identity].watching});
    }
    if (!connection.local) continue;
    Local& local = *connection.local;
    local.view =
        (connection.views ? connection.views->snapshots() : peers_.history().snapshots()).current();
    if (!local.bot) continue;
    blend(local.view->state, local.view->state, 0, picture_, game_.schema().solvers);
    local.bot->act(local.membership.api, local.view->state, picture_);
  }
}

// [rooms.rewind]
void RoomHost::end_sending() {
  if (shared_past_) shared_past_->keep(state_in(peers_.history().snapshots().current()));
  for (auto& [identity, session] : sessions_) {
    if (session.connection && session.connection->views) session.connection->views->end_tick();
  }
}

// [rooms.messages]
void RoomHost::post(Identity to, const Letter& letter, Identity except) {
  const auto deliver = [&](MemberSession& session) {
    if (!session.connection) return;
    if (session.connection->channel) session.connection->channel->post(letter);
    if (session.connection->local) session.connection->local->inbox.push_back(letter);
  };
  if (const auto found = sessions_.find(to); found != sessions_.end()) {
    return deliver(found->second);
  }
  for (auto& [identity, session] : sessions_) {
    if (to == Identity::everyone && identity != except) deliver(session);
  }
}

// [rooms.rewind]
const RewindBuffer* RoomHost::past_of(Identity identity) const {
  if (shared_past_) return &*shared_past_;
  const Connection* connection = connection_of(identity);
  return connection != nullptr && connection->views ? connection->views->past() : nullptr;
}

// [rooms.rewind]
const RoomHost::Connection* RoomHost::connection_of(Identity identity) const {
  const auto found = sessions_.find(identity);
  return found != sessions_.end() ? found->second.connection.get() : nullptr;
}

}  // namespace actionnet
