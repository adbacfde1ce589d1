#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "actionnet/internal/rooms/letters.hpp"

namespace actionnet {

/// [rooms.turns] One member's requests: those that wait, and the answers to the last.
class RequestQueue {
 public:
  void add(const ItemRequest& request) { waiting_.push_back(request); }
  bool has_work() const { return !waiting_.empty(); }
  uint32_t last_request() const { return answered_.empty() ? 0 : answered_.back().number; }

  /// Calls `carry_out` for each that is not a repeat.
  letters::Answers take_turn(Tick tick,
                             const std::function<Settlement(const Transaction&)>& carry_out) {
    letters::Answers batch{tick};
    for (; has_work() && batch.answers.size() < limits::unanswered_requests; waiting_.pop_front()) {
      const auto& [number, steps] = waiting_.front();
      if (number > last_request()) {
        const Settlement settlement = carry_out(steps);
        answered_.push_back({number, settlement.outcome, settlement.step});
        if (answered_.size() > remembered) answered_.pop_front();
      }
      batch.answers.push_back(answer_to(number));
    }
    return batch;
  }

 private:
  static constexpr size_t remembered = 64;

  ItemAnswer answer_to(uint32_t number) const {
    for (const ItemAnswer& answer : answered_) {
      if (answer.number == number) return answer;
    }
    return {number, Outcome::invalid};
  }

  std::deque<ItemRequest> waiting_;
  std::deque<ItemAnswer> answered_;
};

}  // namespace actionnet
