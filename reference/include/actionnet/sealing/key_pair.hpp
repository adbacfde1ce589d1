#pragma once

// Part of the target actionnet::sealing.

#include <array>
#include <cstdint>

#include "actionnet/net/public_key.hpp"

namespace actionnet {

/// 32 secret bytes, which are erased when it is destroyed.
struct Secret {
  std::array<uint8_t, 32> bytes{};

  Secret() = default;
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret();
};

/// From the system's secure random generator.
Secret random_secret();

/// [sealing.noise] An X25519 secret and its public key.
class KeyPair {
 public:
  /// For a new key, pass `random_secret()`.
  explicit KeyPair(const Secret& secret);

  const Secret& secret() const { return secret_; }
  const PublicKey& public_key() const { return public_key_; }

 private:
  Secret secret_;
  PublicKey public_key_;
};

}  // namespace actionnet
