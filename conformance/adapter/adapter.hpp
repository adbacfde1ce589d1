#pragma once

// The reference's side of the adapter protocol.

#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "actionnet/base/error.hpp"
#include "adapter/games.hpp"
#include "adapter/json.hpp"
#include "adapter/wrong_part.hpp"

namespace actionnet::kit {

/// What an operation gives: a result, or the name of an error.
struct Answer {
  Json ok;
  std::string error;    ///< Empty on success.
  std::string message;  ///< For people; it is never compared.
};

inline Answer answer_of(const Error& error) {
  return {{}, std::string(name_of(error.code)), error.message};
}
inline Answer bad_request(const std::string& why) { return {{}, "bad_request", why}; }

template <class T>
Answer answer_from(const Result<T>& result) {
  return result ? Answer{to_json(*result)} : answer_of(result.error());
}

/// One line of the protocol, without its line end.
std::string reply_line(const Json& id, Answer answer);

/// Takes the request's `args`, which is an array.
using Operation = std::function<Answer(const Json& args)>;
using Operations = std::map<std::string, Operation, std::less<>>;

/// A `bad_request` that says which part of the argument at `index` has the wrong form.
Answer wrong_argument(const Json& args, size_t index, FormTest has_form);

/// An operation whose arguments are read from JSON as the types `Args`.
template <class... Args>
Operation taking(auto function) {
  return [function](const Json& args) -> Answer {
    if (args.size() != sizeof...(Args)) {
      return bad_request("it takes " + std::to_string(sizeof...(Args)) + " arguments");
    }
    std::tuple<Args...> values;
    size_t read = 0;
    const auto read_next = [&](auto& value) { return from_json(args[read++], value); };
    if (!std::apply([&](auto&... value) { return (read_next(value) && ...); }, values)) {
      constexpr std::array<FormTest, sizeof...(Args)> tests{has_form_of<Args>...};
      return wrong_argument(args, read - 1, tests[read - 1]);
    }
    return std::apply(function, values);
  };
}

class Adapter {
 public:
  /// It knows the sample games, and these.
  explicit Adapter(const Games& own_games = {}, const std::string& name = "actionnet-reference");

  Answer perform(std::string_view op, const Json& args);

  std::vector<std::string_view> operation_names() const;

  /// What `world.encode` would give, without the bytes; null if no world has the handle.
  const State* state_of(const std::string& handle) const { return state_of_(handle); }

  /// One line of the protocol in, and one out, neither with its line end.
  std::string reply_to(std::string_view line);

  /// Answers every line until the input ends.
  void serve(std::istream& in, std::ostream& out);

 private:
  Operations operations_;
  std::function<const State*(const std::string&)> state_of_;
};

}  // namespace actionnet::kit
