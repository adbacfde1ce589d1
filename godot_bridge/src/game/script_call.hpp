#pragma once

// Mistakes in a game's scripts: who made one, and telling of each only once.

#include <set>
#include <string>

#include "glue/classes.hpp"

namespace actionnet::godot {

/// A rule runs in every tick and again in every rollback, so it makes the same mistake very often.
class ErrorLog {
 public:
  /// `game` is an ActionNetGame, which is told of each that is new.
  explicit ErrorLog(Variant game) : game_(std::move(game)) {}

  /// `place` tells it from the others.
  void add(const std::string& place, const std::string& message);
  /// Empty if there has been none.
  const std::string& first() const { return first_; }

 private:
  Variant game_;
  std::set<std::string> places_;
  std::string first_;
};

/// One call into a script. Mistakes on this thread are laid to it while it is the innermost.
class ScriptCall {
 public:
  ScriptCall(ErrorLog& faults, const LastingName& function, bool is_rule);
  ScriptCall(const ScriptCall&) = delete;
  ScriptCall& operator=(const ScriptCall&) = delete;
  ~ScriptCall();

  /// Null outside any.
  static ScriptCall* current();

  bool is_rule() const { return is_rule_; }
  bool has_failed() const { return has_failed_; }
  void fail(const std::string& place, const std::string& text);
  /// The same from inside Godot's logger, where nothing may be printed. It is told as this ends.
  void fail_quietly(const std::string& place, const std::string& text);
  /// A mistake after which what it has done stands.
  void warn(const std::string& place, const std::string& text);

 private:
  std::string with_outcome(const std::string& text) const;

  ErrorLog& faults_;
  const LastingName& function_;
  bool is_rule_;
  bool has_failed_ = false;
  std::optional<std::pair<std::string, std::string>> untold_;
  ScriptCall* outer_;
};

/// For Godot's logger, on any thread.
void note_script_error(const std::string& place, const std::string& text);
/// How many of those there have been in this process.
uint32_t errors_outside_rules();

/// Whether this is what a function gives when it has stopped at an `await`.
inline bool is_suspended(const Variant& result) {
  return result.object() != nullptr && result.text().starts_with("<GDScriptFunctionState#");
}

/// Calls a script that is no rule. Nothing if it made a mistake.
std::optional<Variant> try_call(ErrorLog& faults, const Variant& object,
                                const LastingName& function, const auto&... args) {
  const ScriptCall script_call(faults, function, false);
  Variant result = call(object, function, args...);
  return script_call.has_failed() ? std::nullopt : std::optional(std::move(result));
}

/// The same, for one that answers yes or no. A mistake is a no.
bool try_ask(ErrorLog& faults, const Variant& object, const LastingName& function,
             const auto&... args) {
  const std::optional<Variant> result = try_call(faults, object, function, args...);
  if (result && is_suspended(*result)) {
    faults.add(function.text, std::string(function.text) + "() awaits, so its answer is a no.");
  }
  bool answer = false;
  return result && !from_variant(*result, answer) && answer;
}

/// Like `complain`, but a rule is not undone.
void caution(const std::string& text);

}  // namespace actionnet::godot
