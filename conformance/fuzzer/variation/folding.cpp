// The inverse of unfolding.cpp.

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/world/encoding.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/net/net_operations.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/plain_state.hpp"
#include "fuzzer/variation/sent_states.hpp"
#include "fuzzer/variation/unfolding.hpp"

namespace actionnet::kit {
namespace {

class Folder {
 public:
  std::optional<Script> fold_script(const Json& tree) {
    Script script;
    for (const Json& part : tree) {
      const Json& fixed = member(part, "$fixed_step");
      // A fixed step is folded too, for its times, offsets and states.
      Step step = fold_step(fixed.is_null() ? part : member(fixed, "parts"));
      script.push_back(fixed.is_null() ? std::move(step) : step_from_json(member(fixed, "step")));
    }
    return fits_ ? std::optional(std::move(script)) : std::nullopt;
  }

 private:
  template <class T>
  T read(const Json& json) {
    T value{};
    fits_ = from_json(json, value) && fits_;
    return value;
  }

  Step fold_step(const Json& part) {
    const auto op = read<std::string>(member(part, "op"));
    features_ = features_for(op);
    Step step{op, fold(member(part, "args"))};
    if (const Game* game = game_in(step.args)) schema_ = &game->schema();
    if (step.op.ends_with(".server") || step.op.ends_with(".client")) {
      now_ = read<Time>(step.args.back());
    }
    return step;
  }

  Json fold(const Json& part) {
    if (!fits_ || !part.is_structured()) return part;
    if (const std::string_view wrapper = wrapper_of(part); !wrapper.empty()) {
      return fold_wrapped(wrapper, part.front());
    }
    if (part.is_array()) return list_of(part, [this](const Json& item) { return fold(item); });
    Json object = Json::object();
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(part.size());
    for (const auto& [key, value] : part.get_ref<const Json::object_t&>()) {
      members.emplace_back(key, fold(value));
    }
    return object;
  }

  Json fold_wrapped(std::string_view wrapper, const Json& content) {
    if (wrapper == "$body") return to_json(read<Body>(content));
    if (wrapper == "$settings") return to_json(read<Settings>(content));
    if (wrapper == "$collider") return fold_collider(content);
    if (wrapper == "$joint") return to_json(read<Joint>(content));
    if (wrapper == "$character") return to_json(read<Character>(fold(content)));
    if (wrapper == "$character_settings") return to_json(read<CharacterSettings>(content));
    if (wrapper == "$input") return to_json(read<Input>(content));
    if (wrapper == "$frame") return to_json(read<Frame>(fold(content)));
    if (wrapper == "$world") return fold_world(content);
    if (wrapper == "$state") return to_hex(encode_state(legal_state(content)));
    if (wrapper == "$any_state") return fold_any_state(content);
    if (wrapper == "$updates") return fold_updates(content);
    if (wrapper == "$datagram") peer_ = read<PeerId>(member(content, "peer"));
    if (wrapper == "$packet") return fold_packet(fold(content));
    if (wrapper == "$inputs") return fold_inputs(fold(content));
    if (wrapper == "$snapshot") return fold_snapshot(content);
    if (wrapper == "$stream") return fold_stream(fold(content));
    if (wrapper == "$letter") return to_hex(encode_letter(read<Letter>(fold(content))));
    if (wrapper == "$letters") return fold_letters(fold(content));
    return fold(content);
  }

  // A null stands for a field that the collider takes from its body.
  Json fold_collider(const Json& content) {
    Json fields = Json::object();
    for (const auto& item : content.items()) {
      if (!item.value().is_null()) fields[item.key()] = item.value();
    }
    return to_json(read<Collider>(fields));
  }

  Json fold_world(const Json& content) {
    auto world = read<PlainWorld>(fold(content));
    mend(world);
    return to_json(world);
  }

  State legal_state(const Json& content) {
    auto given = read<PlainState>(fold(content));
    mend(given);
    State state = state_from(given);
    fits_ = fits_ && !check_state(state, features_);
    return state;
  }

  // Mended, unless a change has marked it with "as_is".
  Json fold_any_state(const Json& content) {
    Json fields = fold(content);
    const bool is_mended = fields.erase("as_is") == 0;
    auto given = read<PlainState>(fields);
    if (is_mended) mend(given);
    return to_hex(encode_state(state_from(given)));
  }

  Json fold_updates(const Json& content) {
    const Updates updates{time_from_us(int64_t{raw(now_)} + read<int32_t>(member(content, "gap"))),
                          read<int32_t>(member(content, "every")),
                          read<uint16_t>(member(content, "count"))};
    now_ = time_from_us(raw(updates.from) + int64_t{updates.every} * (updates.count - 1));
    return to_json(updates);
  }

  // It need not decode: its fields may be past their limits.
  Json fold_packet(const Json& json) {
    for (const char* key : {"name", "text"}) {
      const Json& text = member(json.front(), key);
      fits_ = fits_ && (text.is_null() || read<std::string>(text).size() <= UINT8_MAX);
    }
    if (RoomPacket packet; fits_ && from_json(json, packet)) {
      return to_hex(encode_room_packet(packet));
    }
    auto packet = read<Packet>(json);
    Hex payload;
    from_json(member(json.front(), "bytes"), payload);
    std::visit(
        [&](auto& chosen) {
          if constexpr (requires { chosen.bytes; }) chosen.bytes = {payload.bytes};
        },
        packet);
    Bytes bytes;
    if (fits_) write_packet(bytes, packet);
    return to_hex(bytes);
  }

  Json fold_inputs(Json fields) {
    auto run = read<InputRun>(fields["bytes"]);
    for (Input& input : run) input = clean_input(*schema_, input);
    BitWriter bits;
    write_inputs(bits, *schema_, run);
    fields["count"] = run.size();
    fields["bytes"] = to_hex(bits.bytes());
    return fold_packet({{"inputs", std::move(fields)}});
  }

  Json fold_snapshot(const Json& content) {
    const State state = legal_state(member(member(content, "state"), "$state"));
    const auto age = read<uint16_t>(member(content, "age"));
    const auto effects = read<std::vector<TimedEffect>>(member(content, "effects"));
    if (!fits_ || effects.size() > limits::snapshot_effects) return fits_ = false;
    // A client ignores one whose baseline it lacks, whatever is in it.
    BitWriter bits;
    write_snapshot(bits, sent_.baseline_of(state.tick, age), state,
                   hash_state(state) + (member(content, "wrong_hash") == true ? 1 : 0), effects);
    sent_.keep(state);
    return fold_packet({{"snapshot",
                         {{"tick", raw(state.tick)},
                          {"age", age},
                          {"index", 0},
                          {"count", 1},
                          {"bytes", to_hex(bits.bytes())}}}});
  }

  Json fold_letters(const Json& letters) {
    Bytes bytes;
    for (const Hex& letter : read<std::vector<Hex>>(letters)) {
      write_value(bytes, static_cast<uint16_t>(letter.bytes.size()));
      write_all(bytes, letter.bytes);
    }
    return to_hex(bytes);
  }

  Json fold_stream(const Json& fields) {
    const packets::Stream stream{stream_ends_[peer_] + read<int32_t>(member(fields, "skip")),
                                 read<Tail>(member(fields, "bytes"))};
    stream_ends_[peer_] = stream.offset + static_cast<uint32_t>(stream.bytes.size());
    return to_hex(encode_room_packet(stream));
  }

  Features features_;
  bool fits_ = true;
  const Schema* schema_ = &no_game().schema();
  Time now_{};
  PeerId peer_{};  // Of the datagram that is being folded.
  SentStates sent_;
  std::map<PeerId, uint32_t> stream_ends_;
};

}  // namespace

std::optional<Script> folded(const Json& tree) { return Folder().fold_script(tree); }

}  // namespace actionnet::kit
