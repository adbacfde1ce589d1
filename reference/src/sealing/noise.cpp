// [sealing.noise]

#include "actionnet/internal/sealing/noise.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace actionnet::sealing {
namespace {

// It has exactly 32 bytes, so it is the first hash as it is.
constexpr std::string_view protocol_name = "Noise_XX_25519_ChaChaPoly_SHA256";

std::pair<Secret, Secret> hkdf(const Secret& chaining_key, ByteSpan material) {
  constexpr std::array<uint8_t, 1> one{1};
  constexpr std::array<uint8_t, 1> two{2};
  const Secret temporary = hmac_sha256(chaining_key, {material});
  const Secret first = hmac_sha256(temporary, {one});
  return {first, hmac_sha256(temporary, {first.bytes, two})};
}

}  // namespace

// [sealing.rekey]
Secret rekey(const Secret& key) {
  Bytes sealed;
  encrypt(key, UINT64_MAX, {}, Secret{}.bytes, sealed);
  Secret next;
  std::swap_ranges(next.bytes.begin(), next.bytes.end(), sealed.begin());
  return next;
}

NoiseHandshake::NoiseHandshake(ByteSpan prologue, const KeyPair& own, const Secret& ephemeral)
    : static_(own), ephemeral_(ephemeral) {
  std::copy(protocol_name.begin(), protocol_name.end(), hash_.bytes.begin());
  chaining_key_ = hash_;
  mix_hash(prologue);
}

void NoiseHandshake::mix_hash(ByteSpan data) { hash_ = sha256({hash_.bytes, data}); }

bool NoiseHandshake::mix_key(const KeyPair& own, const PublicKey& other) {
  const std::optional<Secret> shared = x25519(own.secret(), other);
  if (!shared) return false;
  const std::pair<Secret, Secret> keys = hkdf(chaining_key_, shared->bytes);
  chaining_key_ = keys.first;
  key_ = keys.second;
  nonce_ = 0;
  return true;
}

void NoiseHandshake::encrypt_and_hash(ByteSpan plain, Bytes& out) {
  const size_t start = out.size();
  if (key_) {
    encrypt(*key_, nonce_++, hash_.bytes, plain, out);
  } else {
    out.insert(out.end(), plain.begin(), plain.end());
  }
  mix_hash(ByteSpan(out).subspan(start));
}

std::optional<Bytes> NoiseHandshake::decrypt_and_hash(ByteSpan sealed) {
  Bytes plain(sealed.begin(), sealed.end());
  if (key_) {
    if (!decrypt(*key_, nonce_, hash_.bytes, sealed, plain)) return std::nullopt;
    ++nonce_;
  }
  mix_hash(sealed);
  return plain;
}

void NoiseHandshake::write_ephemeral(Bytes& out) {
  out.insert(out.end(), ephemeral_key().bytes.begin(), ephemeral_key().bytes.end());
  mix_hash(ephemeral_key().bytes);
}

void NoiseHandshake::read_ephemeral(ByteSpan tokens) {
  std::copy_n(tokens.begin(), key_bytes, remote_ephemeral_.bytes.begin());
  mix_hash(remote_ephemeral_.bytes);
}

bool NoiseHandshake::read_static(ByteSpan sealed) {
  const std::optional<Bytes> key = decrypt_and_hash(sealed);
  if (!key) return false;
  std::copy_n(key->begin(), key_bytes, remote_static_.bytes.begin());
  return true;
}

void NoiseHandshake::write_first(Bytes& out) { write_ephemeral(out); }

void NoiseHandshake::read_first(ByteSpan tokens) { read_ephemeral(tokens); }

bool NoiseHandshake::write_second(Bytes& out) {
  write_ephemeral(out);
  if (!mix_key(ephemeral_, remote_ephemeral_)) return false;
  encrypt_and_hash(static_.public_key().bytes, out);
  return mix_key(static_, remote_ephemeral_);
}

bool NoiseHandshake::read_second(ByteSpan tokens) {
  read_ephemeral(tokens);
  return mix_key(ephemeral_, remote_ephemeral_) &&
         read_static(tokens.subspan(key_bytes, sealed_key_bytes)) &&
         mix_key(ephemeral_, remote_static_);
}

bool NoiseHandshake::write_third(Bytes& out) {
  encrypt_and_hash(static_.public_key().bytes, out);
  return mix_key(static_, remote_ephemeral_);
}

bool NoiseHandshake::read_third(ByteSpan tokens) {
  return read_static(tokens.first(sealed_key_bytes)) && mix_key(ephemeral_, remote_static_);
}

TransportKeys NoiseHandshake::split(bool is_initiator) const {
  const std::pair<Secret, Secret> keys = hkdf(chaining_key_, {});
  if (is_initiator) return {keys.first, keys.second};
  return {keys.second, keys.first};
}

}  // namespace actionnet::sealing
