#include "generator/recorder.hpp"

#include <stdexcept>

namespace actionnet::kit {

Rng Recorder::begin_group(const std::string& name, std::string purpose,
                          std::vector<std::string> clauses) {
  const std::string id = file_.layer + "/" + name;
  end_group();
  draft_ = {id, std::move(purpose), std::move(clauses)};
  return Rng(xxhash32(Bytes(id.begin(), id.end())));
}

void Recorder::end_group() {
  if (!draft_) return;
  Group group{draft_->id, draft_->purpose, draft_->clauses, {}, draft_->names};
  for (const std::vector<Step>& steps : draft_->cases) group.cases.emplace_back(steps);
  file_.groups.push_back(std::move(group));
  draft_.reset();
}

VectorFile Recorder::take() {
  end_group();
  return std::move(file_);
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
