#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/games/drill.hpp"
#include "actionnet/world/match.hpp"
#include "generator/random/random_frames.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {

using kit::drill;
using kit::first_pawn;
using kit::holding;
using kit::letting_go;
using kit::one;
using kit::second_pawn;
using kit::two;
using kit::two_players;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline std::optional<ErrorCode> code_of(const Refusal& refusal) {
  return refusal ? std::optional(refusal->code) : std::nullopt;
}
template <class T>
std::optional<ErrorCode> code_of(const Result<T>& result) {
  return result ? std::nullopt : std::optional(result.error().code);
}
inline std::string message_of(const Refusal& refusal) { return refusal ? refusal->message : ""; }

}  // namespace actionnet::testing
