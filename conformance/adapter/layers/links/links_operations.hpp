#pragma once

// The arguments of the links layer's operations, which the generator uses too.

#include <variant>

#include "actionnet/internal/net/links/adaptive_delay.hpp"
#include "actionnet/internal/net/links/pacer.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

enum class PacerSide : uint8_t { server, client };
constexpr std::array<std::string_view, 2> names_of(PacerSide /*tag*/) {
  return {"server", "client"};
}

struct PaceSend {
  Time time{};
  uint16_t size = 0;
  Priority priority{};

  static constexpr std::string_view name = "send";
  static constexpr auto fields() {
    return field_list(Field{"time", &PaceSend::time}, Field{"size", &PaceSend::size},
                      Field{"priority", &PaceSend::priority});
  }
};

struct PaceReceive {
  Time time{};
  uint16_t size = 0;
  Hex stamp;

  static constexpr std::string_view name = "receive";
  static constexpr auto fields() {
    return field_list(Field{"time", &PaceReceive::time}, Field{"size", &PaceReceive::size},
                      Field{"stamp", &PaceReceive::stamp});
  }
};

struct PaceIdle {
  Time time{};

  static constexpr std::string_view name = "idle";
  static constexpr auto fields() { return field_list(Field{"time", &PaceIdle::time}); }
};

using PaceAction = std::variant<PaceSend, PaceReceive, PaceIdle>;

struct DriftSample {
  Time sent{};
  SubtickTime place{};
  bool is_congested = false;

  static constexpr auto fields() {
    return field_list(Field{"sent", &DriftSample::sent}, Field{"place", &DriftSample::place},
                      Field{"congested", &DriftSample::is_congested});
  }
};

struct DelayUpdate {
  Time time{};
  int32_t rtt_us = 0;
  int32_t error = 0;

  static constexpr auto fields() {
    return field_list(Field{"time", &DelayUpdate::time}, Field{"rtt", &DelayUpdate::rtt_us},
                      Field{"error", &DelayUpdate::error});
  }
};

struct LinkSetup {
  int32_t timeout_ms = 250;
  int32_t most_rate = 256'000;

  static constexpr auto fields() {
    return field_list(Field{"timeout_ms", &LinkSetup::timeout_ms},
                      Field{"most", &LinkSetup::most_rate});
  }
};

/// Empty if there is none.
inline Hex hex_of(const std::optional<Stamp>& stamp) {
  Hex hex;
  if (stamp) insert_stamp(hex.bytes, 0, *stamp);
  return hex;
}

}  // namespace actionnet::kit
