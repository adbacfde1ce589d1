// [rooms.stream] Carries a client's letters and notes.

#include "actionnet/net/server.hpp"
#include "net/client/client_session_impl.hpp"
#include "room_client_impl.hpp"

namespace actionnet {

RoomClient::RoomImpl::RoomImpl(RoomClient& client, const RoomGame& game, Profile profile,
                               RoomListeners listeners, Time now)
    : ClientExtension(rooms_extension),
      membership(game, std::move(profile), std::move(listeners), now),
      client_(client),
      channel_(game.schema(), Impl::of(client).endpoint(), false, ServerOptions{}.peer_bytes_per_s,
               now),
      now_(now) {}

// [rooms.join]
bool RoomClient::RoomImpl::request_seat(Endpoint& endpoint, uint32_t challenge) {
  const Profile& own = membership.api.profile();
  const packets::Join join{challenge,        own.identity,     own.token,
                           own.is_spectator, own.display_name, {own.ticket}};
  endpoint.send_written([&](Bytes& out) { write_room_packet(out, join); });
  return true;
}

// [rooms.letters]
void RoomClient::RoomImpl::blame_server(const Error& error) {
  Impl::of(client_).connection().end(
      Reason::misbehaved,
      "The server sent something that this game cannot use: " + error.message + ".");
}

bool RoomClient::RoomImpl::receive(std::span<const uint8_t> bytes) {
  const Result<RoomPacket> packet = decode_room_packet(bytes);
  if (!packet || is_one_of<packets::Join>(*packet)) return false;  // [rooms.packets]
  if (!client_.seat()) return true;
  const Result<std::optional<Letter>> note = channel_.take(*packet, [this](const Letter& letter) {
    return membership.accepts(*std::get_if<letters::Envelope>(&letter));  // [rooms.messages]
  });
  if (!note) blame_server(note.error());          // [rooms.letters]
  if (note && *note) membership.receive(**note);  // [rooms.messages]
  return true;
}

void RoomClient::RoomImpl::end_update(Endpoint& /*endpoint*/, Time now) {
  if (before_letters) before_letters(now);
  now_ = now;
  const Refusal refusal = channel_.read([this](const Letter& letter) {
    membership.receive(letter);
    return true;
  });
  if (refusal) return blame_server(*refusal);  // [rooms.letters]
  // [rooms.rounds]
  membership.update(client_.predictor() != nullptr ? &client_.predictor()->ghost() : nullptr, now);

  if (!client_.ending()) flush_channel();
}

void RoomClient::RoomImpl::flush_channel() {
  for (const Letter& letter : std::exchange(membership.outgoing, {})) channel_.post(letter);
  membership.is_backed_up = channel_.outgoing().backlog() >= limits::stream_backlog;
  channel_.flush(now_);
}

// [rooms.join]
RoomClient::RoomClient(const RoomGame& game, Time now, Profile profile,
                       RoomListeners room_listeners, const ClientOptions& options,
                       ClientListeners listeners)
    : ActionNetClient(game, now, options, std::move(listeners)),
      room_(std::make_unique<RoomImpl>(*this, game, std::move(profile), std::move(room_listeners),
                                       now)) {
  if (room().profile().ticket.size() > limits::ticket_bytes) {
    Impl::of(*this).connection().end(Reason::denied,
                                     "The ticket is too long: it may have 1024 bytes.");
  }
  add_extension(*this, *room_);
}

RoomClient::~RoomClient() = default;

Membership& RoomClient::room() { return room_->membership.api; }
const Membership& RoomClient::room() const { return room_->membership.api; }

// [rooms.away]
bool RoomClient::may_return() const {
  return ending() && room().profile().token != Token{} &&
         (ending()->reason == Reason::timed_out ||
          (ending()->reason == Reason::closed && !ending()->is_servers_word));
}

}  // namespace actionnet
