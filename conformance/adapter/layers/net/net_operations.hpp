#pragma once

// The arguments of the net layer's operations, which the generator and the runner use too.

#include <cstdint>

#include "actionnet/net/outbox.hpp"
#include "actionnet/rollback/clock.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

struct ServerSetup {
  Replication replication{};
  uint8_t interval = 1;
  uint32_t challenge = 0;

  static constexpr auto fields() {
    return field_list(Field{"replication", &ServerSetup::replication},
                      Field{"interval", &ServerSetup::interval},
                      Field{"challenge", &ServerSetup::challenge});
  }
};

struct Updates {
  Time from{};
  int32_t every = 0;  ///< Microseconds.
  uint16_t count = 0;

  static constexpr auto fields() {
    return field_list(Field{"from", &Updates::from}, Field{"every", &Updates::every},
                      Field{"count", &Updates::count});
  }
};

struct Datagram {
  PeerId peer{};
  Origin origin{};
  Hex bytes;

  static constexpr auto fields() {
    return field_list(Field{"peer", &Datagram::peer}, Field{"origin", &Datagram::origin},
                      Field{"bytes", &Datagram::bytes});
  }
};

}  // namespace actionnet::kit
