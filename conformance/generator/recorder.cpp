#include "generator/recorder.hpp"

#include <stdexcept>

namespace actionnet::kit {

Dice Recorder::begin_group(const std::string& name, std::string purpose,
                           std::vector<std::string> clauses) {
  const std::string id = file_.layer + "/" + name;
  file_.groups.push_back({id, std::move(purpose), std::move(clauses)});
  return Dice(xxhash32(Bytes(id.begin(), id.end())));
}

const Answer& Recorder::record(std::string_view op, const Json& args) {
  Answer answer = reference_.perform(op, args);
  if (answer.error == "bad_request" || answer.error == "unsupported") {
    throw std::logic_error(group().id + " makes a request that no port need answer: " +
                           answer.message + ": " + dump(args));
  }
  return group().cases.back().emplace_back(Step{std::string(op), args, std::move(answer)}).expected;
}

}  // namespace actionnet::kit
