#include "fuzzer/variation/variator.hpp"

#include <algorithm>

#include "actionnet/internal/games/parlour.hpp"
#include "actionnet/physics/collision_manager.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/random/draws.hpp"
#include "fuzzer/variation/leaf_changes.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "generator/random/checksummed_files.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t donors_of_a_kind = 400;
constexpr size_t longest_list = 600;

struct Parts {
  std::vector<Part> numbers;
  std::vector<Part> lists;
  std::vector<Part> others;  // Flags, names, and whatever is wrapped.
};

bool is_a_vector(const Part& part) {
  return part.json->size() == 2 && (*part.json)[0].is_number() && part.key != "joins" &&
         part.key != "leaves" && part.key != "args" && part.key != "axes" && !part.key.empty();
}

void collect(const Part& part, Parts& parts) {
  Json& json = *part.json;
  const std::string_view wrapper = wrapper_of(json);
  if (wrapper == "$fixed" || wrapper == "$fixed_step") return;
  if (json.is_number()) return parts.numbers.push_back(part);
  if (json.is_array() && !is_a_vector(part)) parts.lists.push_back(part);
  if (json.is_primitive() || !wrapper.empty() || part.key == "shape") parts.others.push_back(part);
  if (json.is_array()) {
    for (Json& item : json) collect({&item, part.key, part.op, part.argument}, parts);
  } else if (json.is_object() && wrapper != "$game" &&
             !(!wrapper.empty() && json.front().is_string())) {
    for (auto& [key, value] : json.get_ref<Json::object_t&>()) {
      collect({&value, key == "$ticks" ? "tick" : std::string_view(key), part.op, part.argument},
              parts);
    }
  }
}

Parts parts_of(Json& tree) {
  Parts parts{.lists = {{&tree, "$steps"}}};
  for (Json& step : tree) {
    if (!step.contains("op")) continue;
    const std::string& op = step["op"].get_ref<const std::string&>();
    if (member(step["args"][0], "$world").is_object() && step["args"].size() == 1) {
      parts.others.push_back({&step, "$stage", op});
    }
    for (size_t i = 0; i < step["args"].size(); ++i) collect({&step["args"][i], {}, op, i}, parts);
  }
  return parts;
}

// Cases that begin alike can share their steps and their packets.
std::string side_of(const Json& tree) {
  const Json& fixed = member(tree.front(), "$fixed_step");
  const auto op =
      member(fixed.is_null() ? tree.front() : member(fixed, "step"), "op").get<std::string>();
  if (op == "tuning.server" || op == "tuning.client") return "net" + op.substr(op.find('.'));
  if (op == "shapes.create") return "shapes.load";
  if (op != "rollback.load" && op != "rollback.start") {
    return op == "world.create" ? "world.load" : op;
  }
  const bool predicts = tree.size() > 1 && member(tree[1], "op") == "rollback.predictor";
  return predicts ? "predictor"
                  : member(tree.front()["args"][1].front(), "name").get<std::string>();
}

std::string kind_of_part(const Part& part, const std::string& side) {
  if (const std::string_view wrapper = wrapper_of(*part.json); !wrapper.empty()) {
    return std::string(wrapper) + (wrapper == "$packet" ? side : "");
  }
  if (part.key.empty()) return std::string(part.op) + std::to_string(part.argument) + side;
  return std::string(part.key) + (part.key[0] == '$' ? side : "");
}

// So that a part of another case is about this case's bodies, peers and ticks.
void adopt_names(Json& item, const std::vector<Part>& numbers, Rng& rng) {
  Parts own;
  collect({&item}, own);
  for (const Part& number : own.numbers) {
    if (!is_a_name(number.key) || rng.one_in(4)) continue;
    if (const Json* other = number_like(number, numbers, rng)) *number.json = *other;
  }
}

// Some ticks later, a world has a cache of contacts that suits it.
void run_on(Json& step, Rng& rng) {
  const std::optional<Script> script = folded(Json::array({step}));
  PlainWorld given;
  if (!script || !from_json(script->front().args[0], given)) return;
  State state{.world = world_from(given)};
  if (check_state(state, features_for(script->front().op))) return;
  CollisionManager manager;
  for (int left = rng.pick({1, 1, 2, 5, 35}); left > 0; --left) manager.step(state.world);
  step = unfolded({{script->front().op, Json::array({to_json(plain(state.world))})}})->front();
}

Json another_variant_of_parlour(const Json& game, Rng& rng) {
  static const Games games = with_sample_games({});
  if (game["name"] == "drill" || game["name"] == "soccer" || game["name"] == "organ") return game;
  const Game* other =
      find_game(games, rng.pick({"parlour", "porch", "attic", "landing", "cellar"}));
  return to_json(id_of(other->schema()));
}

// The state is encoded first, since it is its bytes that are to be wrong.
void damage_state(Json& part, Rng& rng) {
  const std::optional<Script> script =
      folded(Json::array({{{"op", ""}, {"args", Json::array({part})}}}));
  if (!script) return;
  const Bytes bytes = *from_hex(script->front().args[0].get<std::string>());
  part = {{"$damaged_state",
           to_hex(rng.one_in(4) ? mangled(rng, bytes) : changed_state(rng, bytes, mangling(rng)))}};
}

void damage_bytes(Json& part, Rng& rng) {
  const std::optional<Script> script =
      folded(Json::array({{{"op", ""}, {"args", Json::array({part})}}}));
  if (!script) return;
  part = {{"$bytes", to_hex(mangled(rng, *from_hex(script->front().args[0].get<std::string>())))}};
}

}  // namespace

std::vector<Part> numbers_in(Json& tree) { return parts_of(tree).numbers; }
std::vector<Part> lists_in(Json& tree) { return parts_of(tree).lists; }

bool shift(Json& tree, Rng& rng) { return shift_some_numbers(numbers_in(tree), rng); }

void Variator::learn(Json tree, Rng& rng) {
  const std::string side = side_of(tree);
  const auto offer = [&](const std::string& kind, const Json& item) {
    Donors& donors = donors_[kind];
    const auto place = static_cast<size_t>(rng.between(0, donors.offered++));
    if (donors.kept.size() < donors_of_a_kind) donors.kept.push_back(item);
    if (place < donors_of_a_kind) donors.kept[std::min(place, donors.kept.size() - 1)] = item;
  };
  const Parts parts = parts_of(tree);
  for (const Part& list : parts.lists) {
    const int32_t first = list.json == &tree ? 1 : 0;
    for (int32_t left = std::min(narrow(std::ssize(*list.json)) - first, 6); left > 0; --left) {
      const Json& item = (*list.json)[rng.between(first, narrow(std::ssize(*list.json)) - 1)];
      if (wrapper_of(item) != "$fixed_step") offer(kind_of_part(list, side), item);
    }
  }
  for (const Part& part : parts.others) {
    const std::string_view wrapper = wrapper_of(*part.json);
    if (wrapper == "$command" || wrapper == "$packet" || wrapper == "$letter") {
      offer(kind_of_part(part, side), *part.json);
    }
  }
}

const Json* Variator::donor(const std::string& kind, Rng& rng) const {
  const auto found = donors_.find(kind);
  return found == donors_.end() ? nullptr : &any_of(rng, found->second.kept);
}

void Variator::vary(Json& tree, Rng& rng) const {
  const Parts parts = parts_of(tree);
  const int32_t choice = rng.between(0, 10);
  if (choice == 0 && shift_some_numbers(parts.numbers, rng)) return;
  if (choice <= 5 && !parts.numbers.empty()) {
    // Each key is as likely as any other, however many numbers have it.
    const Part& sample = any_of(rng, parts.numbers);
    change_number(
        rng.one_in(2) ? sample : rarer_of(sample, any_of(rng, parts.numbers), parts.numbers),
        parts.numbers, rng);
  } else if (choice <= 7 && !parts.others.empty()) {
    vary_other(any_of(rng, parts.others), side_of(tree), rng);
  } else {
    const bool varies_steps = tree.size() > 1 && rng.one_in(3);
    vary_list(varies_steps ? parts.lists.front() : any_of(rng, parts.lists), side_of(tree),
              parts.numbers, rng);
  }
}

void Variator::vary_list(const Part& list, const std::string& side,
                         const std::vector<Part>& numbers, Rng& rng) const {
  Json& items = *list.json;
  const auto is_fixed = [](const Json& item) { return wrapper_of(item) == "$fixed_step"; };
  const int32_t size = narrow(std::ssize(items));
  const int32_t first =
      list.key == "$steps"
          ? std::max(narrow(std::count_if(items.begin(), items.end(), is_fixed)), 1)
          : 0;
  const auto place = [&](int32_t last) { return items.begin() + rng.between(first, last); };
  const int32_t choice = size == first ? 1 : rng.between(1, 10);
  if (choice <= 4) {
    const Json* other = donor(kind_of_part(list, side), rng);
    if (other == nullptr) return;
    Json item = *other;
    adopt_names(item, numbers, rng);
    items.insert(rng.one_in(3) ? items.end() : place(size), std::move(item));
  } else if (choice <= 6) {
    items.erase(place(size - 1));
  } else if (choice == 7) {
    const auto swapped = place(size - 1);
    std::swap(*swapped, *place(size - 1));
  } else if (choice == 8 && items.size() < longest_list) {
    repeat_item(items, place(size - 1) - items.begin(), rng);
  } else {
    Json item = *place(size - 1);
    Parts own;
    collect({&item, list.key}, own);
    if (!own.numbers.empty() && !rng.one_in(3)) {
      change_number(any_of(rng, own.numbers), numbers, rng);
    }
    items.insert(place(size), std::move(item));
  }
}

void Variator::vary_other(const Part& part, const std::string& side, Rng& rng) const {
  Json& json = *part.json;
  const std::string wrapper(wrapper_of(json));
  if (part.key == "$stage") {
    if (rng.one_in(3)) return run_on(json, rng);
    const uint8_t revision = features_for(part.op).solver_revision;
    json["op"] = operation_for(revision, any_of(rng, stage_operations).op);
  } else if (wrapper == "$game") {
    json.front() = another_variant_of_parlour(json.front(), rng);
  } else if (wrapper == "$any_state" && rng.one_in(2)) {
    json.front()["as_is"] = true;
  } else if (wrapper == "$any_state" || wrapper == "$damaged_state") {
    damage_state(json, rng);
  } else if ((wrapper == "$packet" || wrapper == "$letter") && rng.one_in(3)) {
    damage_bytes(json, rng);
  } else if (const Json* other = wrapper.empty() ? nullptr : donor(kind_of_part(part, side), rng)) {
    json = *other;
  } else {
    change_leaf(part, rng);
  }
}

}  // namespace actionnet::kit
