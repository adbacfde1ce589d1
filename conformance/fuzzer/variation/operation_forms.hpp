#pragma once

// What each operation's arguments hold, and which of their values the specification lets the kit
// send. A case with an operation that is not described here is never varied.

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "actionnet/net/outbox.hpp"
#include "runner/vectors/step_list.hpp"

namespace actionnet::kit {

enum class Form : uint8_t {
  fixed,
  value,    ///< Plain JSON.
  decimal,  ///< An integer in a string.
  ticks,    ///< One, or a list of them.
  text,
  game,
  settings,
  figure,  ///< Of solver revision 2, where it may look like a body.
  world,   ///< A legal one.
  command,
  frame,
  frames,
  state,  ///< A legal one, encoded.
  states,
  any_state,  ///< Encoded, and perhaps illegal or damaged.
  bytes,
  packet,
  letter,
  replay,
  vault,
  updates,
  datagrams,
};

/// What the earlier requests of a case have settled.
struct Earlier {
  std::string_view layer;
  const Step* previous = nullptr;
  const Schema* schema = nullptr;  ///< Of the last game that was named.
  std::set<Json> saved_slots;
  bool has_logic = false;
  bool is_client = false;
  std::optional<uint32_t> first_tick;
  std::optional<uint32_t> last_tick;
  std::optional<uint32_t> last_time;
  std::map<PeerId, Origin> origins;
};

struct OperationForm {
  std::string op;
  std::vector<Form> arguments;
  /// Whether the kit may send these arguments. Null if the reference's adapter refuses all others.
  bool (*is_allowed)(const Json& args, Earlier& earlier) = nullptr;
  /// Whether the specification gives it errors. Any other error marks a meaningless request.
  bool has_errors = false;
};

/// Null if it is not described.
const OperationForm* form_of(std::string_view op);

/// What the worlds and the states in its arguments may have.
Features features_for(std::string_view op);

/// The sample game that one of the arguments names, or null.
const Game* game_in(const Json& args);

/// Whether the specification settles the answer to each of these requests, for a port that
/// implements `layer`. It cannot tell everything without the answers; see `answered`.
bool may_be_asked(const std::vector<Step>& requests, std::string_view layer);

}  // namespace actionnet::kit
