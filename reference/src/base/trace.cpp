#include "actionnet/internal/base/trace.hpp"

#include <string>

namespace actionnet::trace {
namespace {

// Another thread may have cleared the switch since the macro read it.
void tell_sink(auto tell) {
  if (Sink* const present = sink.load(std::memory_order_acquire)) tell(*present);
}

}  // namespace

constinit std::atomic<Sink*> sink{nullptr};

void write(std::string_view clause, int point, std::string_view names,
           std::span<const Value> values) {
  tell_sink([&](Sink& to) { to.note(clause, point, names, values); });
}

void about(RecordId subject) {
  tell_sink([&](Sink& to) { to.about(subject); });
}

void loop(const char* name, const char* turn) {
  tell_sink([&](Sink& to) { to.loop(name, turn); });
}

void loop(const char* name, int64_t turn) { loop(name, std::to_string(turn).c_str()); }

void leave(const char* name) {
  tell_sink([&](Sink& to) { to.leave(name); });
}

void mute() {
  tell_sink([](Sink& to) { to.mute(); });
}

void stage(int number) {
  loop("stage", number);
  about(RecordId{});
}

}  // namespace actionnet::trace
