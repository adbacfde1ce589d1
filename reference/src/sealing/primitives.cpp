#include "actionnet/internal/sealing/primitives.hpp"

#include <sodium.h>

#include "actionnet/base/panic.hpp"

namespace actionnet {
namespace {

void start_sodium() {
  static const bool has_started = sodium_init() >= 0;
  if (!has_started) panic("the system has no secure random generator");
}

using Nonce = std::array<uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(uint64_t counter) {
  Nonce nonce{};
  for (size_t i = 0; i < sizeof counter; ++i) nonce[4 + i] = static_cast<uint8_t>(counter >> 8 * i);
  return nonce;
}

}  // namespace

Secret::~Secret() { sodium_memzero(bytes.data(), bytes.size()); }

Secret random_secret() {
  start_sodium();
  Secret secret;
  randombytes_buf(secret.bytes.data(), secret.bytes.size());
  return secret;
}

KeyPair::KeyPair(const Secret& secret) : secret_(secret) {
  start_sodium();
  crypto_scalarmult_base(public_key_.bytes.data(), secret.bytes.data());
}

namespace sealing {

Secret sha256(std::initializer_list<ByteSpan> parts) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  for (const ByteSpan part : parts) crypto_hash_sha256_update(&state, part.data(), part.size());
  Secret hash;
  crypto_hash_sha256_final(&state, hash.bytes.data());
  return hash;
}

Secret hmac_sha256(const Secret& key, std::initializer_list<ByteSpan> parts) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.bytes.data(), key.bytes.size());
  for (const ByteSpan part : parts) crypto_auth_hmacsha256_update(&state, part.data(), part.size());
  Secret code;
  crypto_auth_hmacsha256_final(&state, code.bytes.data());
  return code;
}

std::optional<Secret> x25519(const Secret& own, const PublicKey& other) {
  Secret shared;
  if (crypto_scalarmult(shared.bytes.data(), own.bytes.data(), other.bytes.data()) != 0) {
    return std::nullopt;
  }
  return shared;
}

void encrypt(const Secret& key, uint64_t nonce, ByteSpan header, ByteSpan plain, Bytes& out) {
  const size_t start = out.size();
  out.resize(start + plain.size() + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(out.data() + start, nullptr, plain.data(), plain.size(),
                                            header.data(), header.size(), nullptr,
                                            nonce_of(nonce).data(), key.bytes.data());
}

bool decrypt(const Secret& key, uint64_t nonce, ByteSpan header, ByteSpan sealed, Bytes& plain) {
  if (sealed.size() < tag_bytes) return false;
  plain.resize(sealed.size() - tag_bytes);
  return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                   sealed.size(), header.data(), header.size(),
                                                   nonce_of(nonce).data(), key.bytes.data()) == 0;
}

bool are_equal(ByteSpan a, ByteSpan b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace sealing
}  // namespace actionnet
