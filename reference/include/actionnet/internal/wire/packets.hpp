#pragma once

// [wire.packet] Every packet. What each field means is in conformance/spec/net.md.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "actionnet/internal/wire/layout.hpp"
#include "actionnet/internal/wire/protocol_extension.hpp"
#include "actionnet/internal/wire/tagged.hpp"
#include "actionnet/wire/protocol.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

inline constexpr uint16_t wire_version = 1;

namespace limits {
inline constexpr size_t fragment_bytes = 1120;
inline constexpr size_t fragments = 8192;
inline constexpr size_t progress_bytes = 32;
inline constexpr size_t inputs_in_a_packet = 48;
inline constexpr size_t hello_padding = 83;  ///< At the least.
}  // namespace limits

/// [wire.short-ticks] The low 16 bits of a tick.
enum class ShortTick : uint16_t {};

/// [wire.short-ticks]
constexpr ShortTick shorten(Tick tick) { return static_cast<ShortTick>(raw(tick) & UINT16_MAX); }
/// [wire.short-ticks]
constexpr Tick expand(ShortTick tick, Tick known) {
  return tick_after(known, static_cast<int16_t>(raw(tick) - raw(known)));
}

namespace packets {

inline constexpr std::array<uint8_t, limits::hello_padding> padding{};

struct Hello {
  uint16_t lowest = wire_version;
  uint16_t highest = wire_version;
  uint32_t features = 0;
  uint32_t schema = 0;
  Payload bytes{padding};

  static constexpr uint8_t kind = 1;
  static constexpr std::string_view name = "hello";
  static constexpr auto fields() {
    return field_list(Field{"lowest", &Hello::lowest}, Field{"highest", &Hello::highest},
                      Field{"features", &Hello::features}, Field{"schema", &Hello::schema},
                      Field{"bytes", &Hello::bytes});
  }
};

struct Welcome {
  uint16_t version = wire_version;
  uint32_t features = 0;
  uint32_t challenge = 0;
  Replication replication{};
  uint8_t interval = 1;  ///< Ticks between two snapshots, or two lots of frames.

  static constexpr uint8_t kind = 2;
  static constexpr std::string_view name = "welcome";
  static constexpr auto fields() {
    return field_list(Field{"version", &Welcome::version}, Field{"features", &Welcome::features},
                      Field{"challenge", &Welcome::challenge},
                      Field{"replication", &Welcome::replication},
                      Field{"interval", &Welcome::interval});
  }
};

struct Refusal {
  Reason reason{};
  uint16_t lowest = wire_version;
  uint16_t highest = wire_version;
  std::string game;
  uint32_t schema = 0;
  Layout layout;

  static constexpr uint8_t kind = 3;
  static constexpr std::string_view name = "refusal";
  static constexpr auto fields() {
    return field_list(Field{"reason", &Refusal::reason}, Field{"lowest", &Refusal::lowest},
                      Field{"highest", &Refusal::highest}, Field{"name", &Refusal::game},
                      Field{"schema", &Refusal::schema}, Field{"layout", &Refusal::layout});
  }
};

struct Ping {
  uint16_t sequence = 0;

  static constexpr uint8_t kind = 4;
  static constexpr std::string_view name = "ping";
  static constexpr auto fields() { return field_list(Field{"sequence", &Ping::sequence}); }
};

struct Pong {
  uint16_t sequence = 0;
  uint16_t heard = 0;
  Tick tick{};
  uint8_t part = 0;  ///< Of the next tick, in 256ths.
  uint8_t loss = 0;  ///< In 256ths.
  uint8_t ahead = 0;
  uint16_t missed = 0;

  static constexpr uint8_t kind = 5;
  static constexpr std::string_view name = "pong";
  static constexpr auto fields() {
    return field_list(Field{"sequence", &Pong::sequence}, Field{"heard", &Pong::heard},
                      Field{"tick", &Pong::tick}, Field{"part", &Pong::part},
                      Field{"loss", &Pong::loss}, Field{"ahead", &Pong::ahead},
                      Field{"missed", &Pong::missed});
  }
};

struct Spawn {
  uint32_t challenge = 0;

  static constexpr uint8_t kind = 6;
  static constexpr std::string_view name = "spawn";
  static constexpr auto fields() { return field_list(Field{"challenge", &Spawn::challenge}); }
};

struct Spawned {
  Seat seat{};

  static constexpr uint8_t kind = 7;
  static constexpr std::string_view name = "spawned";
  static constexpr auto fields() { return field_list(Field{"seat", &Spawned::seat}); }
};

struct Inputs {
  uint16_t sequence = 0;
  ShortTick ack{};
  ShortTick last{};
  uint8_t count = 0;
  Payload bytes;

  static constexpr uint8_t kind = 8;
  static constexpr std::string_view name = "inputs";
  static constexpr auto fields() {
    return field_list(Field{"sequence", &Inputs::sequence}, Field{"ack", &Inputs::ack},
                      Field{"last", &Inputs::last}, Field{"count", &Inputs::count},
                      Field{"bytes", &Inputs::bytes});
  }
};

/// One fragment of one.
struct Snapshot {
  Tick tick{};
  uint16_t age = 0;  ///< Of its baseline, in ticks; 0 if it is whole.
  uint16_t index = 0;
  uint16_t count = 1;
  Payload bytes;

  static constexpr uint8_t kind = 9;
  static constexpr std::string_view name = "snapshot";
  static constexpr auto fields() {
    return field_list(Field{"tick", &Snapshot::tick}, Field{"age", &Snapshot::age},
                      Field{"index", &Snapshot::index}, Field{"count", &Snapshot::count},
                      Field{"bytes", &Snapshot::bytes});
  }
};

struct Progress {
  Tick tick{};
  uint16_t age = 0;
  uint16_t have = 0;
  Payload bytes;  ///< A bit for each fragment from `have` + 1.

  static constexpr uint8_t kind = 10;
  static constexpr std::string_view name = "progress";
  static constexpr auto fields() {
    return field_list(Field{"tick", &Progress::tick}, Field{"age", &Progress::age},
                      Field{"have", &Progress::have}, Field{"bytes", &Progress::bytes});
  }
};

struct Frames {
  ShortTick base{};
  uint8_t count = 1;
  Payload bytes;

  static constexpr uint8_t kind = 11;
  static constexpr std::string_view name = "frames";
  static constexpr auto fields() {
    return field_list(Field{"base", &Frames::base}, Field{"count", &Frames::count},
                      Field{"bytes", &Frames::bytes});
  }
};

struct Hash {
  Tick tick{};
  uint32_t hash = 0;

  static constexpr uint8_t kind = 12;
  static constexpr std::string_view name = "hash";
  static constexpr auto fields() {
    return field_list(Field{"tick", &Hash::tick}, Field{"hash", &Hash::hash});
  }
};

struct Resync {
  Tick tick{};

  static constexpr uint8_t kind = 13;
  static constexpr std::string_view name = "resync";
  static constexpr auto fields() { return field_list(Field{"tick", &Resync::tick}); }
};

struct Goodbye {
  Reason reason{};
  std::string text;

  static constexpr uint8_t kind = 14;
  static constexpr std::string_view name = "goodbye";
  static constexpr auto fields() {
    return field_list(Field{"reason", &Goodbye::reason}, Field{"text", &Goodbye::text});
  }
};

}  // namespace packets

/// Each has its number in `kind`; the order here means nothing.
using Packet = std::variant<packets::Hello, packets::Welcome, packets::Refusal, packets::Ping,
                            packets::Pong, packets::Spawn, packets::Spawned, packets::Inputs,
                            packets::Snapshot, packets::Progress, packets::Frames, packets::Hash,
                            packets::Resync, packets::Goodbye>;

}  // namespace actionnet
