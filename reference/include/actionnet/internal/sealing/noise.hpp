#pragma once

// Noise_XX_25519_ChaChaPoly_SHA256. The names are those of the Noise specification.

#include <optional>

#include "actionnet/internal/sealing/primitives.hpp"

namespace actionnet::sealing {

/// The encrypted static key, with which the third message begins.
inline constexpr size_t sealed_key_bytes = key_bytes + tag_bytes;

struct TransportKeys {
  Secret sending;
  Secret receiving;
};

/// [sealing.rekey]
Secret rekey(const Secret& key);

/// [sealing.noise] One party's HandshakeState. Each function handles one message's tokens, and its
/// payload is then written or read separately. A function that fails leaves the state unusable, so
/// call it on a copy.
class NoiseHandshake {
 public:
  NoiseHandshake(ByteSpan prologue, const KeyPair& own, const Secret& ephemeral);

  // -> e
  void write_first(Bytes& out);
  void read_first(ByteSpan tokens);
  // <- e, ee, s, es
  [[nodiscard]] bool write_second(Bytes& out);
  [[nodiscard]] bool read_second(ByteSpan tokens);
  // -> s, se
  [[nodiscard]] bool write_third(Bytes& out);
  [[nodiscard]] bool read_third(ByteSpan tokens);

  void encrypt_and_hash(ByteSpan plain, Bytes& out);
  /// It changes nothing if it fails.
  std::optional<Bytes> decrypt_and_hash(ByteSpan sealed);

  const PublicKey& ephemeral_key() const { return ephemeral_.public_key(); }
  const PublicKey& remote_key() const { return remote_static_; }
  const Secret& hash() const { return hash_; }
  TransportKeys split(bool is_initiator) const;

 private:
  void mix_hash(ByteSpan data);
  [[nodiscard]] bool mix_key(const KeyPair& own, const PublicKey& other);
  void write_ephemeral(Bytes& out);
  void read_ephemeral(ByteSpan tokens);
  [[nodiscard]] bool read_static(ByteSpan sealed);

  KeyPair static_;
  KeyPair ephemeral_;
  PublicKey remote_static_;
  PublicKey remote_ephemeral_;
  Secret chaining_key_;
  Secret hash_;
  std::optional<Secret> key_;
  uint64_t nonce_ = 0;
};

}  // namespace actionnet::sealing
