#include "runner/trace/tracing.hpp"

#include <algorithm>
#include <mutex>

namespace actionnet::kit {
namespace {

// What one thread is tracing.
struct TraceState {
  const TraceReader& read;
  // Other layers skip and cache their calls of `sin` and `normalise`, so those lines would mislead.
  bool wants_math = false;
  bool is_muted = false;
  TraceLine line;
};

thread_local TraceState* own_trace = nullptr;

class ThreadSink final : public trace::Sink {
 public:
  void note(std::string_view clause, int point, std::string_view names,
            std::span<const trace::Value> values) override {
    if (own_trace == nullptr || own_trace->is_muted) return;
    if (clause.starts_with("math.") && !own_trace->wants_math) return;
    TraceLine& line = own_trace->line;
    line.clause = clause;
    line.point = point;
    line.values.clear();
    // If the counts differ, a name is empty or has a space, which the tests look for.
    for (const trace::Value& value : values) {
      const size_t end = &value == &values.back() ? std::string_view::npos : names.find(' ');
      line.values.emplace_back(names.substr(0, end), value);
      names.remove_prefix(end == std::string_view::npos ? names.size() : end + 1);
    }
    own_trace->read(line);
  }

  void about(RecordId subject) override {
    if (own_trace != nullptr) own_trace->line.subject = subject;
  }

  void loop(std::string_view name, std::string_view turn) override {
    if (own_trace == nullptr) return;
    std::vector<LoopTurn>& loops = own_trace->line.loops;
    const auto found = std::ranges::find(loops, name, &LoopTurn::loop);
    std::string next(turn);
    if (turn.empty()) next = std::to_string(found == loops.end() ? 1 : std::stoi(found->turn) + 1);
    loops.erase(found, loops.end());
    loops.push_back({name, std::move(next)});
    own_trace->is_muted = false;
  }

  void leave(std::string_view name) override {
    if (own_trace == nullptr) return;
    std::vector<LoopTurn>& loops = own_trace->line.loops;
    loops.erase(std::ranges::find(loops, name, &LoopTurn::loop), loops.end());
    own_trace->line.subject = {};
  }

  void mute() override {
    if (own_trace != nullptr) own_trace->is_muted = true;
  }
};

// The library has one switch, so threads take turns. The sink is never destroyed, because a thread
// that is not being traced may still call it.
class TraceSwitch {
 public:
  explicit TraceSwitch(TraceState& state) : lock_(turns()) {
    static constinit ThreadSink sink;
    own_trace = &state;
    trace::sink.store(&sink);
  }
  ~TraceSwitch() {
    trace::sink.store(nullptr);
    own_trace = nullptr;
  }

 private:
  static std::mutex& turns() {
    static std::mutex mutex;
    return mutex;
  }

  std::scoped_lock<std::mutex> lock_;
};

}  // namespace

void with_trace(std::string_view op, const TraceReader& read, const std::function<void()>& run) {
  TraceState state{read, op.starts_with("math.")};
  const TraceSwitch on(state);
  run();
}

}  // namespace actionnet::kit
