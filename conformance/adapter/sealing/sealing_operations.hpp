#pragma once

// The arguments of the sealing layer's operations, which the generator uses too. A secret travels
// in the same form as a public key.

#include "actionnet/internal/sealing/handshakes.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

inline Secret as_secret(const PublicKey& bytes) {
  Secret secret;
  secret.bytes = bytes.bytes;
  return secret;
}

/// Each of a side's draws, from its seed.
sealing::Draw seeded_draws(const PublicKey& seed);

struct NoiseParty {
  PublicKey secret;
  PublicKey ephemeral;

  static constexpr auto fields() {
    return field_list(Field{"secret", &NoiseParty::secret},
                      Field{"ephemeral", &NoiseParty::ephemeral});
  }
};

struct ChannelSetup {
  PublicKey sending;
  PublicKey receiving;
  uint16_t slot = 0;
  int64_t sent = 0;
  int64_t received = 0;

  static constexpr auto fields() {
    return field_list(Field{"sending", &ChannelSetup::sending},
                      Field{"receiving", &ChannelSetup::receiving},
                      Field{"slot", &ChannelSetup::slot}, Field{"sent", &ChannelSetup::sent},
                      Field{"received", &ChannelSetup::received});
  }
};

struct SealedContent {
  bool is_control = false;
  Hex bytes;

  static constexpr auto fields() {
    return field_list(Field{"control", &SealedContent::is_control},
                      Field{"bytes", &SealedContent::bytes});
  }
};

struct SealingServerSetup {
  PublicKey secret;
  PublicKey seed;
  uint16_t unproved = sealing::ServerLimits{}.unproved;
  uint16_t handshakes = sealing::ServerLimits{}.handshakes;
  uint16_t per_origin = sealing::ServerLimits{}.per_origin;
  uint16_t sessions = sealing::ServerLimits{}.sessions;

  static constexpr auto fields() {
    return field_list(Field{"secret", &SealingServerSetup::secret},
                      Field{"seed", &SealingServerSetup::seed},
                      Field{"unproved", &SealingServerSetup::unproved},
                      Field{"handshakes", &SealingServerSetup::handshakes},
                      Field{"per_origin", &SealingServerSetup::per_origin},
                      Field{"sessions", &SealingServerSetup::sessions});
  }
};

struct SealingClientSetup {
  PublicKey secret;
  PublicKey seed;
  Hex server;  ///< Empty, or a key.
  Hex greeting;

  static constexpr auto fields() {
    return field_list(Field{"secret", &SealingClientSetup::secret},
                      Field{"seed", &SealingClientSetup::seed},
                      Field{"server", &SealingClientSetup::server},
                      Field{"greeting", &SealingClientSetup::greeting});
  }
};

struct CarriedDatagram {
  Hex path;
  Origin origin{};
  Hex bytes;

  static constexpr auto fields() {
    return field_list(Field{"path", &CarriedDatagram::path},
                      Field{"origin", &CarriedDatagram::origin},
                      Field{"bytes", &CarriedDatagram::bytes});
  }
};

}  // namespace actionnet::kit
