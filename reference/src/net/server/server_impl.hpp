#pragma once

#include <optional>
#include <vector>

#include "actionnet/net/server.hpp"
#include "peers.hpp"

namespace actionnet {

struct ActionNetServer::Impl {
  /// It does not check that the game hides nothing.
  Impl(const Game& game, State state, Time now, Entropy entropy, const ServerOptions& options,
       ServerListeners own_listeners);

  static Impl& of(const ActionNetServer& server) { return *server.impl_; }

  /// [net.tick] `still_due` is how many more the same update will run.
  void play_tick(Time now, int32_t still_due);

  ServerListeners listeners;
  Match match;
  ActionNetClock clock;
  Outbox outbox;
  Peers peers;
  std::optional<Seat> host;  ///< The seat of the player on this machine.
  InputSampler sampler;      ///< That player's.
  std::vector<Seat> new_bots;
  Frame next;
  StepTimer timer;
};

}  // namespace actionnet
