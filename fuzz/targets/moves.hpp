#pragma once

// What can happen in a match with an fuzz client. Any value of any field means something, and `who`
// is one of the table's players.

#include <optional>
#include <variant>

#include "targets/target.hpp"

namespace actionnet::kit::targets {

/// An input's first chunk. Each other is a move: a byte for its kind, and then its fields.
struct Opening {
  uint8_t game = 0;
  uint8_t replication = 0;  ///< Its top bit gives the server the steady policy.
  uint8_t interval = 0;
  uint8_t level = 0;      ///< How many static bodies to add, so that a snapshot has several chunks.
  uint8_t narrowing = 0;  ///< A bit for each of the server's limits that is made tight.
  Tick tick{};
  Time time{};

  static constexpr auto fields() {
    return field_list(Field{"game", &Opening::game}, Field{"replication", &Opening::replication},
                      Field{"interval", &Opening::interval}, Field{"level", &Opening::level},
                      Field{"narrowing", &Opening::narrowing}, Field{"tick", &Opening::tick},
                      Field{"time", &Opening::time});
  }
};

enum class MoveKind : uint8_t {
  wait,     ///< `what` updates, each after the pause that `who` picks.
  say,      ///< The fuzz client sends `bytes`.
  forge,    ///< It sends a packet that nearly belongs, drawn from the seed `number`.
  post,     ///< It puts the letter `bytes` next in the stream.
  tamper,   ///< It flips the bit `number` of the next real packet of the kind `what`.
  repeat,   ///< It sends the real packet from `what` packets ago again.
  flood,    ///< It sends the last one 16 × `what` times.
  weather,  ///< The link changes.
  connect,  ///< A new client, of the sort that `what` picks.
  leave,    ///< With a goodbye, or if `what` is odd without.
  corrupt,  ///< The client's ghost goes wrong.
  request,  ///< The client handles items and talks.
  operate,  ///< The server's operator does what `what` picks.
};
inline constexpr int move_kind_count = raw(MoveKind::operate) + 1;

struct Move {
  MoveKind move_kind{};
  uint8_t who = 0;
  uint8_t what = 0;
  uint32_t number = 0;
  Bytes bytes;
};

inline Bytes chunk_of(const Move& move) {
  Bytes chunk{raw(move.move_kind), move.who, move.what};
  write_value(chunk, move.number);
  write_all(chunk, move.bytes);
  return chunk;
}

inline Move move_in(const Bytes& chunk) {
  ByteReader in(chunk);
  Move move{static_cast<MoveKind>(in.read<uint8_t>() % move_kind_count), in.read<uint8_t>(),
            in.read<uint8_t>(), in.read<uint32_t>()};
  write_all(move.bytes, in.take(in.remaining()));
  return move;
}

/// What `who` picks from in a wait. The last two are longer than the clock can tell.
inline constexpr std::array<int64_t, 12> pauses_ms{17,  17,   17,   1,      8,         50,
                                                   250, 1000, 4000, 11'000, 2'200'000, 4'294'960};

}  // namespace actionnet::kit::targets
