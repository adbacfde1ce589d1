#include "actionnet/net/server.hpp"

#include <utility>

#include "peers.hpp"

namespace actionnet {

ActionNetServer::ActionNetServer(const Game& game, State state, Time now, Entropy entropy,
                                 const ServerOptions& options, ServerListeners listeners)
    : ActionNetServer({}, game, std::move(state), now, std::move(entropy), options,
                      std::move(listeners)) {
  if (hides_anything(game.schema())) {
    panic("a plain ActionNetServer would send all that \"" + game.schema().name +
          "\" hides; use open_server or RoomServer");
  }
}

ActionNetServer::ActionNetServer(WithUsher /*tag*/, const Game& game, State state, Time now,
                                 Entropy entropy, const ServerOptions& options,
                                 ServerListeners listeners)
    : listeners_(std::move(listeners)),
      match_(game, std::move(state), entropy()),
      clock_(game.schema().settings.tick_rate, now),
      peers_(std::make_unique<Peers>(world(), clock_, outbox_, std::move(entropy), options,
                                     listeners_, now)),
      sampler_(game.schema()),
      timer_(options.stopwatch) {}

ActionNetServer::~ActionNetServer() = default;

void ActionNetServer::receive(PeerId from, Origin origin, std::span<const uint8_t> bytes,
                              Time now) {
  peers_->receive(from, origin, bytes, now);
}

void ActionNetServer::disconnect(PeerId peer) { peers_->disconnect(peer); }

void ActionNetServer::update(Time now) {
  peers_->update(now);
  for (int32_t due = clock_.advance(now); due > 0; --due) {
    timer_.time([&] { play_tick(now, due - 1); });
    if (listeners_.on_tick) listeners_.on_tick(match_.frame(), world());
  }
  peers_->end_update();
  if (host_ && match_.logic() != nullptr) {
    match_.logic()->client_update(host_view(), host_view(), *host_);
  }
}

// [net.tick]
void ActionNetServer::play_tick(Time now, int32_t still_due) {
  peers_->fill(next_);
  if (host_) next_.inputs.push_back({*host_, sampler_.sample()});
  for (const Seat seat : new_bots_) match_.add_bot(seat);
  new_bots_.clear();
  match_.play(next_);
  next_.commands.clear();
  peers_->replicate(match_.frame(), now, still_due);
}

ServerStats ActionNetServer::stats() const {
  ServerStats stats = peers_->stats();
  stats.step_ns = timer_.mean_ns();
  stats.dropped_ticks = clock_.dropped_ticks();
  return stats;
}

std::optional<Seat> ActionNetServer::host() {
  if (!host_) host_ = peers_->seating().take();
  return host_;
}

std::optional<Seat> ActionNetServer::add_bot() {
  const std::optional<Seat> seat = peers_->seating().take();
  if (seat) new_bots_.push_back(*seat);
  return seat;
}

bool ActionNetServer::free_seat(Seat seat, std::string_view text) {
  if (!peers_->seating().is_taken(seat)) return false;
  if (!peers_->kick(seat, text)) peers_->seating().release(seat);
  if (host_ == seat) host_.reset();
  std::erase(new_bots_, seat);
  return true;
}

void ActionNetServer::close(std::string_view text) { peers_->close(text); }

}  // namespace actionnet
