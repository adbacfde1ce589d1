#pragma once

// [sealing.noise] The functions that Noise is built from. Each is libsodium's.

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>

#include "actionnet/base/bytes.hpp"
#include "actionnet/sealing/key_pair.hpp"

namespace actionnet::sealing {

using ByteSpan = std::span<const uint8_t>;

inline constexpr size_t key_bytes = 32;
inline constexpr size_t tag_bytes = 16;

/// Of the parts, one after another.
Secret sha256(std::initializer_list<ByteSpan> parts);
Secret hmac_sha256(const Secret& key, std::initializer_list<ByteSpan> parts);

/// Nothing if the result is all zeros.
std::optional<Secret> x25519(const Secret& own, const PublicKey& other);

/// Appends the ciphertext and its tag. Neither span may point into `out`.
void encrypt(const Secret& key, uint64_t nonce, ByteSpan header, ByteSpan plain, Bytes& out);
/// Replaces `plain`. False if `sealed` is not authentic.
[[nodiscard]] bool decrypt(const Secret& key, uint64_t nonce, ByteSpan header, ByteSpan sealed,
                           Bytes& plain);

/// Its time depends only on the sizes.
bool are_equal(ByteSpan a, ByteSpan b);

}  // namespace actionnet::sealing
