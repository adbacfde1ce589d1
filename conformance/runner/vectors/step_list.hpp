#pragma once

// The steps of a case, kept as text outside memory. As JSON values they would take twenty times the
// size of their file. The Godot addon compiles this too, so nothing here throws.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// One request, and the answer that it must get.
struct Step {
  std::string op;
  Json args;
  Answer expected;
  Json packet_rules;  ///< For the packets in the answer, which `expected` leaves out; or null.
};

/// Its arguments are a handle and frames, and its result has an item for each.
inline bool runs_frames(const Step& step) {
  return step.op == "world.step" || step.op == "rollback.play" || step.op == "games.serve";
}

Json step_to_json(const Step& step);
/// A member that is missing or of the wrong type is left empty.
Step step_from_json(Json json);

class TextStore;

/// Each step is parsed when it is read, so read it once. A copy shares the text.
class StepList {
 public:
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = Step;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Step;

    const StepList* list = nullptr;
    size_t index = 0;

    Step operator*() const { return (*list)[index]; }
    Iterator& operator++() { return ++index, *this; }
    friend bool operator==(const Iterator&, const Iterator&) = default;
  };

  StepList();
  explicit StepList(const std::vector<Step>& steps);

  void push_back(const Step& step);
  /// Adds one of another list's steps, without copying its text.
  void share(const StepList& other, size_t index) { places_.push_back(other.places_[index]); }

  size_t size() const { return places_.size(); }
  Step operator[](size_t index) const;
  Step front() const { return (*this)[0]; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  /// The step's JSON, compact.
  std::string text_of(size_t index) const;
  /// Of all those texts.
  uint64_t text_bytes() const;

 private:
  struct Place {
    uint64_t offset = 0;
    size_t bytes = 0;
  };

  std::shared_ptr<TextStore> store_;  // One for all the lists of a thread.
  std::vector<Place> places_;
};

}  // namespace actionnet::kit
