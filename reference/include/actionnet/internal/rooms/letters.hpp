#pragma once

// [rooms.letters] What the two sides of a room tell each other reliably.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/internal/wire/tagged.hpp"
#include "actionnet/rooms/identity.hpp"
#include "actionnet/rooms/inventory.hpp"
#include "actionnet/rooms/roster.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t letter_bytes = 1120;
inline constexpr size_t unanswered_requests = 32;
}  // namespace limits

namespace letters {

struct Pass {
  Identity identity{};
  Token token;
  uint32_t last_request = 0;

  static constexpr uint8_t kind = 1;
  static constexpr std::string_view name = "pass";
  static constexpr auto fields() {
    return field_list(Field{"identity", &Pass::identity}, Field{"token", &Pass::token},
                      Field{"last_request", &Pass::last_request});
  }
};

struct Gone {
  Identity identity{};
  Reason reason{};

  static constexpr uint8_t kind = 3;
  static constexpr std::string_view name = "gone";
  static constexpr auto fields() {
    return field_list(Field{"identity", &Gone::identity}, Field{"reason", &Gone::reason});
  }
};

/// A game's message of any delivery; only a reliable one travels as a letter.
struct Envelope {
  Identity peer{};  ///< From a client, whom it is for; from the server, whom it is from.
  MessageId number{};
  Tail bytes;

  static constexpr uint8_t kind = 5;
  static constexpr std::string_view name = "message";
  static constexpr auto fields() {
    return field_list(Field{"peer", &Envelope::peer}, Field{"number", &Envelope::number},
                      Field{"bytes", &Envelope::bytes});
  }
};

struct Answers {
  Tick tick{};
  ShortList<ItemAnswer, limits::unanswered_requests> answers;

  static constexpr uint8_t kind = 6;
  static constexpr std::string_view name = "answers";
  static constexpr auto fields() {
    return field_list(Field{"tick", &Answers::tick}, Field{"answers", &Answers::answers});
  }
};

struct Choose {
  uint8_t choice = 0;
  uint8_t option = 0;

  static constexpr uint8_t kind = 7;
  static constexpr std::string_view name = "choose";
  static constexpr auto fields() {
    return field_list(Field{"choice", &Choose::choice}, Field{"option", &Choose::option});
  }
};

struct Ready {
  bool is_ready = false;

  static constexpr uint8_t kind = 8;
  static constexpr std::string_view name = "ready";
  static constexpr auto fields() { return field_list(Field{"ready", &Ready::is_ready}); }
};

}  // namespace letters

/// Each has its number in `kind`; the order here means nothing.
using Letter = std::variant<letters::Pass, Member, letters::Gone, Round, letters::Envelope,
                            letters::Answers, letters::Choose, letters::Ready, ItemRequest>;

Bytes encode_letter(const Letter& letter);
Result<Letter> decode_letter(std::span<const uint8_t> bytes);

/// Whether that side may send it in this game; for a message, also whether its values are right.
[[nodiscard]] Refusal check_letter(const Schema& schema, const Letter& letter, bool is_from_server);

}  // namespace actionnet
