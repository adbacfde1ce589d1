#pragma once

#include <array>
#include <string_view>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// How many copies a side sends that will not be there to repeat its goodbye.
inline constexpr int last_goodbyes = 3;

/// For the player whose connection has ended.
constexpr std::string_view sentence_for(Reason reason) {
  constexpr std::array<std::string_view, names_of(Reason{}).size()> sentences{
      "You left the match.",
      "The server has closed.",
      "The connection timed out.",
      "You were kicked from the server.",
      "The server could not accept what this game sent it.",
      "The server is full.",
      "The server has too many connections, in all or from your address. Try again soon.",
      "The server has another version of the protocol.",
      "The server runs another build of the game.",
      "The server did not admit you.",
  };
  return sentences[raw(reason)];
}

/// A server that requires encryption gives the reason `other_version`, and explains in the text.
inline std::string_view sentence_for(const packets::Goodbye& goodbye) {
  const bool is_explained = goodbye.reason == Reason::other_version && !goodbye.text.empty();
  return is_explained ? "The connection was refused." : sentence_for(goodbye.reason);
}

}  // namespace actionnet
