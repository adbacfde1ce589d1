#pragma once

// It is part of actionnet::enet.

#include <cstdint>
#include <memory>

#include "actionnet/transport/address.hpp"
#include "actionnet/transport/simulated_link.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

/// Puts a simulated link between real programs: it listens on loopback, and passes each client's
/// UDP datagrams to a server and back.
class Relay {
 public:
  /// With the port 0, the system chooses one.
  static Result<Relay> open(uint16_t port, const Address& server, const LinkConditions& conditions,
                            uint64_t seed);

  Relay(Relay&& other) noexcept;
  Relay& operator=(Relay&& other) noexcept;
  ~Relay();

  Address own_address() const;
  /// All that have come, including any that have since been silent and were forgotten.
  int64_t clients() const;
  /// What they have sent, and what the server has sent them, before any loss.
  Traffic traffic() const;

  /// From now on the server sees each client on another port, as when a router restarts.
  void change_addresses();

  /// Waits, at most so long, until something comes or is due, and passes on what is.
  void pass_on(int32_t longest_wait_us);

 private:
  class Routes;
  explicit Relay(std::unique_ptr<Routes> routes);

  std::unique_ptr<Routes> routes_;
};

}  // namespace actionnet
