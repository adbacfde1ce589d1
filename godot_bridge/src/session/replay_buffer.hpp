#pragma once

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "glue/classes.hpp"

namespace actionnet::godot {

/// A replay on its way to a script, which writes it wherever Godot can.
class ReplayBuffer {
 public:
  /// A state in the middle of a tick is no start for a replay, so that one begins after the tick.
  void start(const Schema& schema, const State& state, bool is_in_a_tick) {
    bytes_.clear();
    writer_.reset();
    waiting_ = &schema;
    if (!is_in_a_tick) begin(state);
  }
  void add(const Frame& frame, const State& after) {
    if (writer_) writer_->add(frame, after);
    if (waiting_ != nullptr) begin(after);
  }
  Bytes take() { return std::exchange(bytes_, {}); }
  Result<Bytes> finish(const State& last) {
    if (waiting_ != nullptr) begin(last);
    const Refusal refusal = writer_ ? writer_->finish(last) : std::nullopt;
    writer_.reset();
    return refusal ? Result<Bytes>(*refusal) : take();
  }

 private:
  void begin(const State& state) {
    writer_.emplace(*std::exchange(waiting_, nullptr), state,
                    [this](std::span<const uint8_t> record) { write_all(bytes_, record); });
  }

  const Schema* waiting_ = nullptr;
  std::optional<ReplayWriter> writer_;
  Bytes bytes_;
};

/// For a class with a `tape`, a `state()` and an `is_updating()`.
template <class Self, class Parent>
void describe_recording(Class<Self, Parent>& recorder) {
  recorder
      .method(
          "start_recording()", "Begins a replay at this tick.",
          +[](Self& self) {
            self.replay_buffer.start(self.schema(), self.state(), self.is_updating());
          })
      .method(
          "take_recorded()",
          "The replay's next bytes. Append them to a file, and a crash loses at most a second.",
          +[](Self& self) { return self.replay_buffer.take(); })
      .method(
          "finish_recording()", "The rest of its bytes, or none if it has failed.",
          +[](Self& self) { return self.replay_buffer.finish(self.state()); });
}

}  // namespace actionnet::godot
