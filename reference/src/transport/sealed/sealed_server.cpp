#include <utility>

#include "actionnet/internal/transport/sealed_sides.hpp"

namespace actionnet {

SealedServer::SealedServer(std::unique_ptr<Carrier> carrier, const KeyPair& key,
                           SealedTransport::Clock clock, int32_t peers_per_origin)
    : carrier_(std::move(carrier)),
      clock_(std::move(clock)),
      server_(key, {.per_origin = ConnectionDeadlines::connections_per_origin(peers_per_origin)},
              random_secret,
              {[this](const sealing::Path& path, auto bytes) { carrier_->send(path, bytes); },
               [this](const sealing::Event& event) { take(event); }},
              clock_()) {}

SealedServer::~SealedServer() {
  server_.close_all();
  carrier_->flush();
}

void SealedServer::take(const sealing::Event& event) {
  using enum sealing::Event::Kind;
  const sealing::Session* session = server_.session_of(event.peer);
  if (event.kind == connected) deadlines_.begin(event.peer, clock_());
  if (event.kind == connected || event.kind == moved) paths_[event.peer] = session->path;
  if (event.kind == moved) carrier_->keep(session->path);
  if (event.kind == packet) {
    arrived_ = {event.peer, session->origin, event.bytes, false, &session->key};
  }
  if (event.kind == ended) hang_up(event.peer);
}

void SealedServer::take(const Carrier::Datagram& datagram) {
  if (!datagram.is_disconnect) {
    return server_.receive(datagram.path, datagram.origin, datagram.bytes, clock_());
  }
  for (auto next = paths_.begin(); next != paths_.end();) {
    const auto [peer, path] = *next++;
    if (path != datagram.path) continue;
    server_.close(peer);
    hang_up(peer);
  }
}

// For a session that has just ended.
void SealedServer::hang_up(PeerId peer) {
  carrier_->close(paths_.extract(peer).mapped());
  deadlines_.remove(peer);
  ended_.push_back(peer);
}

std::optional<Delivered> SealedServer::receive() {
  // A flood of datagrams that deliver nothing must not keep the ticks from running.
  for (int left = 256; left > 0 && !arrived_ && ended_.empty(); --left) {
    const std::optional<Carrier::Datagram> datagram = carrier_->receive();
    if (!datagram) break;
    take(*datagram);
  }
  if (arrived_) return std::exchange(arrived_, std::nullopt);
  const Time now = clock_();
  server_.update(now);
  if (const std::optional<PeerId> overdue = deadlines_.overdue(now)) {
    server_.close(*overdue);
    hang_up(*overdue);
  }
  if (ended_.empty()) return std::nullopt;
  const Delivered news{ended_.front(), {}, {}, true};
  ended_.pop_front();
  return news;
}

void SealedServer::keep(PeerId peer) {
  deadlines_.remove(peer);
  if (const auto found = paths_.find(peer); found != paths_.end()) carrier_->keep(found->second);
}

void SealedServer::close(PeerId peer) {
  if (paths_.contains(peer)) deadlines_.close_soon(peer, clock_());
}

}  // namespace actionnet
