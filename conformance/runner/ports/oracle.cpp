#include "runner/ports/oracle.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "actionnet/world/encoding.hpp"
#include "adapter/layers.hpp"
#include "adapter/sealing/sealing_layer.hpp"
#include "io/text.hpp"
#include "runner/judging/certify.hpp"

namespace actionnet::kit {
namespace {

// Every program that has the kit has this file, and has libsodium.
[[maybe_unused]] const bool has_sealing_layer = (register_layer(sealing_layer()), true);

// Spaces part words, except inside quotes. Nothing is expanded. A path with spaces needs no quotes.
std::vector<std::string> words_of(const std::string& command, const std::string& flag) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(command, ignored)) return {command};
  std::vector<std::string> words;
  char quote = 0;
  bool in_word = false;
  for (const char letter : command) {
    const bool is_gap = quote == 0 && letter == ' ';
    if (!is_gap && !in_word) words.emplace_back();
    in_word = !is_gap;
    if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != 0 ? char{} : letter;
    } else if (in_word) {
      words.back() += letter;
    }
  }
  if (quote != 0 || words.empty()) {
    throw InputError(
        fmt::format("{} {}: name a program, and close each quote", flag, printable(command)));
  }
  return words;
}

}  // namespace

Oracle::Oracle(const std::string& command, double timeout_seconds, const std::string& flag)
    : name_("the " + flag.substr(2) + " " + printable(command)),
      program_(std::make_shared<Program>()) {
  program_->port =
      process_port(words_of(command, flag), std::chrono::duration<double>(timeout_seconds));
  try {
    program_->identity = greet(*program_->port);
  } catch (const PortError& problem) {
    throw PortError(fmt::format("{}: {}", name_, problem.what()));
  }
}

PortIdentity Oracle::identity() const {
  return program_ ? program_->identity : greet(*reference_port());
}

Answer Oracle::perform(std::string_view op, const Json& args) {
  if (!program_) return adapter_.perform(op, args);
  const int64_t id = ++program_->last_id;
  const Reply reply = program_->port->ask(id, request_line(id, op, args));
  if (reply.delivery != Delivery::answered) {
    throw PortError(fmt::format("{} did not answer {}: {}\n{}", name_, op, reply.trouble,
                                reply.standard_error));
  }
  return reply.answer;
}

void Oracle::refuse(std::string_view op, const Answer& answer) const {
  const std::string given =
      answer.error.empty() ? dump(answer.ok) : answer.error + " " + answer.message;
  throw PortError(fmt::format("{} gave no usable answer to {}: {}", name_, op, printable(given)));
}

std::optional<Schema> Oracle::schema_of(const std::string& game) {
  if (game.empty()) return Schema{};
  const Answer answer = perform("rollback.schema", Json::array({game}));
  if (answer.error == "unsupported") return std::nullopt;
  Hex encoded;
  from_json(answer.ok, encoded);
  const Result<Schema> schema = decode_schema(encoded.bytes, known_features());
  if (!schema) refuse("rollback.schema", answer);
  return *schema;
}

State Oracle::state_of(const std::string& handle) {
  if (const State* own = adapter_.state_of(handle)) return *own;
  Result<State> state = decode_state(ask<Hex>("world.encode", handle).bytes, known_features());
  if (!state) refuse("world.encode", answer_of(state.error()));
  return std::move(*state);
}

}  // namespace actionnet::kit
