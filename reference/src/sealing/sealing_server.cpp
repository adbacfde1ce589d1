#include "actionnet/internal/sealing/sealing_server.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/world/codec.hpp"

namespace actionnet::sealing {
namespace {

constexpr int32_t session_silence_us = 30 * second_us;

// [sealing.finish] The greeting; nothing if the message fails.
std::optional<Bytes> read_finish(Handshake& handshake, ByteSpan message) {
  const ByteSpan sealed_key = message.first(sealed_key_bytes);
  if (handshake.sealed_key.empty()) {
    NoiseHandshake noise = *handshake.noise;
    if (!noise.read_third(sealed_key)) return std::nullopt;
    handshake.noise = noise;
    handshake.sealed_key.assign(sealed_key.begin(), sealed_key.end());
  }
  if (!are_equal(sealed_key, handshake.sealed_key)) return std::nullopt;
  return handshake.noise->decrypt_and_hash(message.subspan(sealed_key_bytes));
}

}  // namespace

Server::Server(const KeyPair& key, const ServerLimits& limits, Draw draw, Output output, Time now)
    : limits_(limits),
      draw_(std::move(draw)),
      output_(std::move(output)),
      handshakes_(
          key, limits, [this] { return draw_(); },
          [this](uint16_t slot) { return peers_by_slot_.contains(slot); }, now) {}

const Session* Server::session_of(PeerId peer) const {
  const auto found = sessions_.find(peer);
  return found == sessions_.end() ? nullptr : &found->second;
}

// [sealing.datagrams]
void Server::receive(const Path& path, Origin origin, ByteSpan datagram, Time now) {
  const size_t size = datagram.size();
  if (const std::optional<uint16_t> slot = slot_of(datagram)) {
    take_data(path, *slot, datagram, now);
  } else if (size == initiation_bytes && datagram[0] == kinds::initiation) {
    const Bytes reply = handshakes_.answer(path, origin, datagram, now);
    if (!reply.empty()) output_.send(path, reply);
  } else if (size >= least_finish_bytes && size <= least_finish_bytes + most_greeting_bytes &&
             datagram[0] == kinds::finish) {
    take_finish(datagram, now);
  } else if (is_plaintext_hello(datagram)) {  // [sealing.plaintext]
    output_.send(path, plaintext_goodbye());  // [sealing.plaintext]
  }
}

// [sealing.finish]
void Server::take_finish(ByteSpan datagram, Time now) {
  ByteReader in(datagram.subspan(1));
  const auto slot = in.read<uint16_t>();
  Handshake* handshake = handshakes_.find(slot);
  if (handshake == nullptr) return;
  if (handshake->noise) {
    const std::optional<Bytes> greeting = read_finish(*handshake, in.take(in.remaining()));
    if (!greeting) return;
    handshake->finish.assign(datagram.begin(), datagram.end());
    begin_session(*handshake, slot, *greeting, now);
  }
  if (are_equal(datagram, handshake->finish)) answer_finish(*handshake, slot);
}

// [sealing.finish]
void Server::begin_session(Handshake& handshake, uint16_t slot, ByteSpan greeting, Time now) {
  const NoiseHandshake noise = *std::exchange(handshake.noise, std::nullopt);
  auto channel = std::make_unique<Channel>(noise.split(false), slot);
  if (!has_room_for(handshake.origin)) {
    handshake.refusal = std::move(channel);
    return;
  }
  const PeerId peer{++last_peer_};
  sessions_.emplace(peer, Session{slot, std::move(channel), noise.remote_key(), handshake.path,
                                  handshake.origin, now});
  peers_by_slot_[slot] = peer;
  output_.report({Event::Kind::connected, peer, greeting, noise.remote_key()});
}

// [sealing.finish]
bool Server::has_room_for(Origin origin) const {
  if (std::ssize(sessions_) >= limits_.sessions) return false;
  const auto is_neighbour = [origin](const auto& one) { return one.second.origin == origin; };
  return origin == Origin::loopback ||
         std::count_if(sessions_.begin(), sessions_.end(), is_neighbour) < limits_.per_origin;
}

// [sealing.finish]
void Server::answer_finish(const Handshake& handshake, uint16_t slot) {
  if (handshake.refusal) {
    send_on(handshake.path, *handshake.refusal, true, std::array{controls::busy});
  } else if (const auto found = peers_by_slot_.find(slot); found != peers_by_slot_.end()) {
    const Session& session = *session_of(found->second);
    send_on(session.path, *session.channel, false, {});
  }
}

// [sealing.session]
void Server::take_data(const Path& path, uint16_t slot, ByteSpan datagram, Time now) {
  const auto found = peers_by_slot_.find(slot);
  if (found == peers_by_slot_.end()) return;
  const PeerId peer = found->second;
  Session& session = sessions_.find(peer)->second;
  const std::optional<Opened> opened = session.channel->open(datagram);
  if (!opened) return;
  session.last_heard = now;
  // [sealing.control]
  if (const std::optional<Event> event = event_for(*opened, peer)) output_.report(*event);
  if (opened->is(controls::close, 1)) return end(peer, Cause::closed);

  if (path != session.path) follow_path(peer, path, *opened);  // [sealing.paths]
}

// [sealing.paths]
void Server::follow_path(PeerId peer, const Path& path, const Opened& opened) {
  Session& session = sessions_.find(peer)->second;
  const bool is_candidate = session.candidate && session.candidate->path == path;
  if (is_candidate && opened.is(controls::answer, path_message_bytes) &&
      are_equal(opened.content.subspan(1), session.candidate->challenge)) {
    session.path = path;
    session.candidate.reset();
    return output_.report({Event::Kind::moved, peer, {path.begin(), path.size()}});
  }
  if (!opened.is_newest || opened.content.size() < path_message_bytes) return;
  if (!is_candidate) {
    const Secret drawn = draw_();
    session.candidate = {path, {drawn.bytes.begin(), drawn.bytes.begin() + 8}};
  }
  Bytes message{controls::challenge};
  write_all(message, session.candidate->challenge);
  send_on(path, *session.channel, true, message);
}

// [sealing.session]
void Server::update(Time now) {
  handshakes_.update(now);  // [sealing.initiation]
  for (auto next = sessions_.begin(); next != sessions_.end();) {
    const auto one = next++;
    if (has_passed(session_silence_us, one->second.last_heard, now)) {
      end(one->first, Cause::timed_out);
    }
  }
}

// [sealing.control]
void Server::send_on(const Path& path, Channel& channel, bool is_control, ByteSpan content) const {
  if (const auto datagram = channel.seal(is_control, content)) output_.send(path, *datagram);
}

// [sealing.control]
void Server::send(PeerId peer, ByteSpan content, bool is_control) {
  const Session* session = session_of(peer);
  if (session == nullptr || content.empty()) return;
  send_on(session->path, *session->channel, is_control, content);
}

// [sealing.control]
void Server::close(PeerId peer) {
  if (session_of(peer) == nullptr) return;
  for (int i = 0; i < close_copies; ++i) send(peer, std::array{controls::close}, true);
  forget(peer);
}

void Server::close_all() {
  while (!sessions_.empty()) close(sessions_.begin()->first);
}

// [sealing.session]
void Server::end(PeerId peer, Cause cause) {
  forget(peer);
  output_.report({.kind = Event::Kind::ended, .peer = peer, .cause = cause});
}

// [sealing.session]
void Server::forget(PeerId peer) {
  peers_by_slot_.erase(session_of(peer)->slot);
  sessions_.erase(peer);
}

}  // namespace actionnet::sealing
