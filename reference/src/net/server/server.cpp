// [net.tick] A server's updates and ticks. The rest is passed on to its peers.

#include "actionnet/net/server.hpp"

#include <utility>

#include "actionnet/internal/net/seated_peers.hpp"
#include "actionnet/internal/world/kept_revision.hpp"
#include "server_impl.hpp"

namespace actionnet {

ActionNetServer::Impl::Impl(const Game& game, State state, Time now, Entropy entropy,
                            const ServerOptions& options, ServerListeners own_listeners)
    : listeners(std::move(own_listeners)),
      match(game, std::move(state), entropy()),
      clock(game.schema().settings.tick_rate, now),
      peers(match.world(), clock, outbox, std::move(entropy), options, listeners, now),
      sampler(game.schema()),
      timer(options.stopwatch) {}

void ActionNetServer::Impl::play_tick(Time now, int32_t still_due) {
  peers.fill(next);
  if (host) next.inputs.push_back({*host, sampler.sample()});
  for (const Seat seat : new_bots) match.add_bot(seat);
  new_bots.clear();
  match.play(next);
  next.commands.clear();
  peers.replicate(match.frame(), now, still_due);
}

ActionNetServer::ActionNetServer(const Game& game, State state, Time now, Entropy entropy,
                                 const ServerOptions& options, ServerListeners listeners)
    : ActionNetServer(std::make_unique<Impl>(game, std::move(state), now, std::move(entropy),
                                             options, std::move(listeners))) {
  if (hides_anything(game.schema())) {
    panic("a plain ActionNetServer would send all that \"" + game.schema().name +
          "\" hides; use open_server or RoomServer");
  }
}

ActionNetServer::ActionNetServer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

ActionNetServer::~ActionNetServer() = default;

// [net.hello]
void ActionNetServer::receive(PeerId from, Origin origin, std::span<const uint8_t> bytes, Time now,
                              const PublicKey* key) {
  impl_->peers.receive(from, origin, bytes, now, key);
}

// [net.goodbye]
void ActionNetServer::disconnect(PeerId peer) { impl_->peers.disconnect(peer); }

void ActionNetServer::update(Time now) {
  impl_->peers.update(now);
  for (int32_t due = impl_->clock.advance(now); due > 0; --due) {
    impl_->timer.time([&] { impl_->play_tick(now, due - 1); });
    if (impl_->listeners.on_tick) impl_->listeners.on_tick(impl_->match.frame(), world());
  }
  impl_->peers.end_update();  // [rooms.stream]
  if (impl_->host && impl_->match.logic() != nullptr) {
    impl_->match.logic()->client_update(host_view(), host_view(), *impl_->host);
  }
}

Outbox& ActionNetServer::outbox() { return impl_->outbox; }
int32_t ActionNetServer::us_until_update() const { return impl_->clock.us_until_next_tick(); }
const WorldManager& ActionNetServer::world() const { return impl_->match.world(); }
Q20 ActionNetServer::fraction() const { return impl_->clock.fraction(); }
LogicHandler* ActionNetServer::logic() const { return impl_->match.logic(); }
InputSampler& ActionNetServer::sampler() { return impl_->sampler; }
void ActionNetServer::give(const Command& command) {
  const std::optional<Configure> kept = keeping_revision(command, state().world);
  impl_->next.commands.push_back(kept ? *kept : command);
}

ServerStats ActionNetServer::stats() const {
  ServerStats stats = impl_->peers.stats();
  stats.step_ns = impl_->timer.mean_ns();
  stats.dropped_ticks = impl_->clock.dropped_ticks();
  return stats;
}

std::optional<Seat> ActionNetServer::host() {
  if (!impl_->host) impl_->host = impl_->peers.seating().take();
  return impl_->host;
}

std::optional<Seat> ActionNetServer::add_bot() {
  const std::optional<Seat> seat = impl_->peers.seating().take();
  if (seat) impl_->new_bots.push_back(*seat);
  return seat;
}

bool ActionNetServer::free_seat(Seat seat, std::string_view text) {
  if (!impl_->peers.seating().is_taken(seat)) return false;
  if (!impl_->peers.kick(seat, text)) impl_->peers.seating().release(seat);
  if (impl_->host == seat) impl_->host.reset();
  std::erase(impl_->new_bots, seat);
  return true;
}

// [net.goodbye]
void ActionNetServer::close(std::string_view text) { impl_->peers.close(text); }

// [net.goodbye]
void kick_peer(ActionNetServer& server, Seat seat, std::string_view text) {
  if (seat != Seat::none) ActionNetServer::Impl::of(server).peers.kick(seat, text);
}

bool had_input(const ActionNetServer& server, Seat seat) {
  return ActionNetServer::Impl::of(server).peers.had_input(seat);
}

void add_extension(ActionNetServer& server, ServerExtension& extension) {
  ActionNetServer::Impl::of(server).peers.add_extension(extension);
}

}  // namespace actionnet
