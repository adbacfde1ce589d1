#include "game/script_call.hpp"

#include <atomic>

namespace actionnet::godot {
namespace {

constexpr size_t most_faults = 100;
thread_local ScriptCall* innermost = nullptr;
std::atomic<uint32_t> error_count = 0;

std::string method_in_call() {
  const Method* method = current_call().method;
  return method != nullptr ? std::string(method->class_name) + "." + method->name + "()" : "";
}

}  // namespace

void ErrorLog::add(const std::string& place, const std::string& message) {
  static const LastingName report("_actionnet_report_fault");
  if (places_.size() >= most_faults || !places_.insert(place).second) return;
  if (first_.empty()) first_ = message;
  call(game_, report, message);
}

ScriptCall::ScriptCall(ErrorLog& faults, const LastingName& function, bool is_rule)
    : faults_(faults),
      function_(function),
      is_rule_(is_rule),
      outer_(std::exchange(innermost, this)) {}

ScriptCall::~ScriptCall() {
  if (untold_) warn(untold_->first, with_outcome(untold_->second));
  innermost = outer_;
}

ScriptCall* ScriptCall::current() { return innermost; }

void ScriptCall::fail(const std::string& place, const std::string& text) {
  // A second mistake usually follows from the first.
  if (!std::exchange(has_failed_, true)) warn(place, with_outcome(text));
}

void ScriptCall::fail_quietly(const std::string& place, const std::string& text) {
  if (!std::exchange(has_failed_, true)) untold_ = {place, text};
}

std::string ScriptCall::with_outcome(const std::string& text) const {
  return is_rule_ ? text + "; all that the rule did in this call is undone" : text;
}

void ScriptCall::warn(const std::string& place, const std::string& text) {
  // Whoever is told of it may make mistakes of its own.
  ScriptCall* const was = std::exchange(innermost, nullptr);
  faults_.add(function_.text + place,
              std::string("In ") + function_.text + "(), " + place + ": " + text + ".");
  innermost = was;
}

void note_script_error(const std::string& place, const std::string& text) {
  if (innermost == nullptr || !innermost->is_rule()) ++error_count;
  if (innermost != nullptr) innermost->fail_quietly(place, text);
}

uint32_t errors_outside_rules() { return error_count; }

void complain(const std::string& text) {
  if (innermost != nullptr) return innermost->fail(method_in_call(), text);
  print_error(method_in_call() + ": " + text + ".");
}

void caution(const std::string& text) {
  if (innermost != nullptr) return innermost->warn(method_in_call(), text);
  complain(text);
}

}  // namespace actionnet::godot
