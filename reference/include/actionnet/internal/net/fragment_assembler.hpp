#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// [net.assembly] Puts snapshots together. Its memory grows with the fragments that come, never
/// with the number that a packet claims.
class FragmentAssembler {
 public:
  struct Outcome {
    bool is_new = false;
    /// If that was the last fragment. It lasts until the next call, and no longer than the
    /// fragment.
    std::optional<std::span<const uint8_t>> content;
  };

  Outcome add(const packets::Snapshot& fragment);

  /// For the snapshot that `fragment` is of; as complete, unless it is still being gathered. Its
  /// payload lasts until the next call.
  packets::Progress progress(const packets::Snapshot& fragment);

  /// Drops each for which `has_use(tick, age)` is false.
  void keep_only(auto has_use) {
    std::erase_if(partials_, [&](const Partial& one) { return !has_use(one.tick, one.age); });
  }

 private:
  struct Partial {
    Tick tick;
    uint16_t age;
    uint16_t count;
    std::map<uint16_t, Bytes> fragments;
    uint16_t have = 0;
  };

  std::vector<Partial>::iterator find(const packets::Snapshot& fragment);
  std::vector<Partial>::iterator begin_gathering(const packets::Snapshot& fragment);

  std::vector<Partial> partials_;
  Bytes content_;
  Bytes bits_;
};

}  // namespace actionnet
