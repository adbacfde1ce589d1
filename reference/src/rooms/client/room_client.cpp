#include "actionnet/rooms/room_client.hpp"

#include <utility>

#include "actionnet/net/server.hpp"
#include "rooms/messages/room_channel.hpp"

namespace actionnet {

RoomClient::RoomClient(const RoomGame& game, Time now, Profile profile,
                       RoomListeners room_listeners, const ClientOptions& options,
                       ClientListeners listeners)
    : ActionNetClient(game, now, options, std::move(listeners)),
      membership_(game, std::move(profile), std::move(room_listeners), now),
      channel_(std::make_unique<RoomChannel>(game.schema(), endpoint(), false,
                                             ServerOptions{}.peer_bytes_per_s, now)),
      now_(now) {
  if (membership_.profile().ticket.size() > limits::ticket_bytes) {
    connection().end(Reason::denied, "The ticket is too long: it may have 1024 bytes.");
  }
  connection().offer(rooms_feature, [this](uint32_t challenge) {
    const Profile& own = membership_.profile();
    const packets::Join join{challenge,        own.identity,     own.token,
                             own.is_spectator, own.display_name, {own.ticket}};
    endpoint().send_written([&](Bytes& out) { write_room_packet(out, join); });
  });
}

RoomClient::~RoomClient() = default;

// [rooms.away]
bool RoomClient::may_return() const {
  return ending() && membership_.profile().token != Token{} &&
         (ending()->reason == Reason::timed_out ||
          (ending()->reason == Reason::closed && !ending()->is_servers_word));
}

void RoomClient::blame_server(const Error& error) {
  connection().end(Reason::misbehaved,
                   "The server sent something that this game cannot use: " + error.message + ".");
}

bool RoomClient::take_of_feature(std::span<const uint8_t> bytes) {
  const Result<RoomPacket> packet = decode_room_packet(bytes);
  if (!packet || is_one_of<packets::Join>(*packet)) return false;
  if (!seat()) return true;
  const Result<std::optional<Letter>> note = channel_->take(*packet);
  if (!note) blame_server(note.error());
  if (note && *note) membership_.hear(**note);
  return true;
}

void RoomClient::end_update(Time now) {
  now_ = now;
  const Refusal refusal = channel_->read([this](const Letter& letter) {
    membership_.hear(letter);
    return true;
  });
  if (refusal) return blame_server(*refusal);
  membership_.update(predictor() != nullptr ? &predictor()->ghost() : nullptr, now);
  if (!ending()) flush_channel();
}

void RoomClient::flush_channel() {
  for (const Letter& letter : std::exchange(membership_.outgoing, {})) channel_->post(letter);
  membership_.is_backed_up = channel_->outgoing().backlog() >= limits::stream_backlog;
  channel_->flush(now_);
}

}  // namespace actionnet
