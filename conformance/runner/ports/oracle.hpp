#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/ports/port.hpp"

namespace actionnet::kit {

/// What is trusted to say what a state should be: this build, or another's adapter. Copies share
/// their handles.
class Oracle {
 public:
  /// This build, with the sample games and these.
  explicit Oracle(const Games& games = {}) : adapter_(games) {}
  /// `command` is a program, and any arguments after it, split at spaces that are not in quotes.
  /// Throws PortError. `flag` is the one that named it.
  Oracle(const std::string& command, double timeout_seconds, const std::string& flag = "--oracle");

  /// "this build", or the command, for messages.
  const std::string& name() const { return name_; }

  PortIdentity identity() const;

  /// Throws PortError if it does not answer.
  Answer perform(std::string_view op, const Json& args);
  /// The result, as a `T`. Throws PortError for an error too.
  template <class T>
  T ask(std::string_view op, const auto&... args) {
    const Answer answer = perform(op, Json::array({to_json(args)...}));
    T result{};
    if (!answer.error.empty() || !from_json(answer.ok, result)) refuse(op, answer);
    return result;
  }
  /// The same for an operation that has no result.
  void tell(std::string_view op, const auto&... args) { ask<Json>(op, args...); }

  /// Nothing if it does not know the game.
  std::optional<Schema> schema_of(const std::string& game);
  /// Of the world or the match that the handle names.
  State state_of(const std::string& handle);

 private:
  struct Program {
    std::unique_ptr<Port> port;
    PortIdentity identity;
    int64_t last_id = hello_id;
  };

  [[noreturn]] void refuse(std::string_view op, const Answer& answer) const;

  std::string name_ = "this build";
  Adapter adapter_;
  std::shared_ptr<Program> program_;
};

}  // namespace actionnet::kit
