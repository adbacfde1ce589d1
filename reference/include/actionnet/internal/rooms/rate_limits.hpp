#pragma once

#include <cstdint>
#include <vector>

#include "actionnet/internal/net/token_bucket.hpp"
#include "actionnet/internal/rooms/letters.hpp"

namespace actionnet {

/// [rooms.rates] How much one client may send.
class RateLimits {
 public:
  /// Each holds what so many seconds bring.
  RateLimits(const Schema& schema, Time now, int32_t seconds)
      : others_(30, now, seconds * second_us) {
    for (const MessageDef& message : schema.messages) {
      messages_.emplace_back(message.per_second, now, seconds * second_us);
    }
  }

  /// Call it in every update, since times that are over 35 minutes apart cannot be compared.
  void refill(Time now) {
    others_.refill(now);
    for (TokenBucket& bucket : messages_) bucket.refill(now);
  }
  /// False if there is too little for it. A message must be declared.
  bool take(const Letter& letter, Time now) {
    const auto* envelope = std::get_if<letters::Envelope>(&letter);
    return (envelope != nullptr ? messages_[raw(envelope->number)] : others_).take_one(now);
  }

 private:
  TokenBucket others_;
  std::vector<TokenBucket> messages_;
};

}  // namespace actionnet
