#include "fuzzer/variation/unfolding.hpp"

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

namespace actionnet::kit {
namespace {

Json wrapped(const char* wrapper, Json part) { return {{wrapper, std::move(part)}}; }

Bytes bytes_of(const Json& hex) { return from_hex(hex.get<std::string>()).value_or(Bytes{}); }

Json unfold_value(const Json& value, std::string_view key = {});

// With the fields that JSON leaves out.
template <class T>
Json unfold_record(const char* wrapper, const Json& json) {
  T record{};
  from_json(json, record);
  Json fields = Json::object();
  for_each_field(
      [&]<class F>(std::string_view name, const F& field) {
        fields[std::string(name)] =
            unfold_value(to_json(field), std::is_same_v<F, CharacterSettings> ? "character" : name);
      },
      record);
  return wrapped(wrapper, std::move(fields));
}

Json unfold_members(Json value) {
  for (const auto& item : value.items()) item.value() = unfold_value(item.value(), item.key());
  return value;
}

Json unfold_command(const Json& command) {
  Json parts = unfold_members(command);
  if (const Json& given = member(command, SetCharacter::name); given.is_object()) {
    parts.front()["settings"] = unfold_value(member(given, "settings"), "character");
  }
  return wrapped("$command", std::move(parts));
}

// The records of solver revision 2 that leave out their defaults.
std::optional<Json> unfold_later_record(const Json& value, std::string_view key) {
  if (value.contains("outline")) return unfold_record<Collider>("$collider", value);
  if (key == "character") return unfold_record<CharacterSettings>("$character_settings", value);
  if (JointKind kind{}; from_json(member(value, "kind"), kind)) {
    return unfold_record<Joint>("$joint", value);
  }
  if (key != "characters") return std::nullopt;
  return list_of(value,
                 [](const Json& one) { return unfold_record<Character>("$character", one); });
}

Json unfold_value(const Json& value, std::string_view key) {
  if (value.is_string()) {
    if (key == "bytes" || key == "token") return wrapped("$bytes", value);
    if (key == "identity" || key == "peer") return wrapped("$decimal", value);
    if (key == "name" || key == "text") return wrapped("$text", value);
  }
  if (!value.is_structured()) return value;
  if (key == "commands") return list_of(value, unfold_command);
  if (key == "settings") return unfold_record<Settings>("$settings", value);
  if (std::optional<Json> record = unfold_later_record(value, key)) return *record;
  if (value.contains("shape") && !value.contains("path")) {
    return unfold_record<Body>("$body", value);
  }
  if (value.size() == 2 && value.contains("axes")) {
    Json input = value;
    while (input["axes"].size() < 3) input["axes"].push_back(0);
    return wrapped("$input", std::move(input));
  }
  return unfold_members(value);
}

Json unfold_frame(const Json& frame) { return unfold_record<Frame>("$frame", frame); }

Json unfold_state(const Json& hex, const Features& features, const char* wrapper = "$state") {
  const Result<State> state = decode_state(bytes_of(hex), features);
  if (state) return wrapped(wrapper, unfold_value(to_json(plain(*state))));
  return bytes_of(hex).empty() ? wrapped("$fixed", hex) : wrapped("$damaged_state", hex);
}

Json unfold_letter(const Bytes& bytes) {
  const Result<Letter> letter = decode_letter(bytes);
  return letter ? wrapped("$letter", unfold_value(to_json(*letter)))
                : wrapped("$bytes", to_hex(bytes));
}

// Nothing unless they are whole letters.
std::optional<Json> unfold_letters(const Bytes& bytes) {
  Json letters = Json::array();
  for (ByteReader in(bytes); in.remaining() > 0;) {
    const std::span<const uint8_t> letter = in.take(in.read<uint16_t>());
    if (in.refusal()) return std::nullopt;
    letters.push_back(unfold_letter({letter.begin(), letter.end()}));
  }
  return wrapped("$letters", std::move(letters));
}

// Times and offsets become relative, so that a step or a letter can be added or removed.
class Unfolder {
 public:
  Json unfold(const Step& step, const OperationForm& form) {
    if (const Game* game = game_in(step.args)) schema_ = &game->schema();
    if (step.op.ends_with(".server") || step.op.ends_with(".client")) {
      from_json(step.args.back(), now_);
    }
    features_ = features_for(step.op);
    Json args = Json::array();
    for (size_t i = 0; i < step.args.size(); ++i) {
      args.push_back(unfold_argument(step.args[i], form.arguments[i]));
    }
    return {{"op", step.op}, {"args", std::move(args)}};
  }

 private:
  Json unfold_argument(const Json& arg, Form form) {
    switch (form) {
      case Form::fixed:
        return wrapped("$fixed", arg);
      case Form::value:
        return unfold_value(arg);
      case Form::decimal:
        return wrapped("$decimal", arg);
      case Form::ticks:
        return wrapped("$ticks", arg);
      case Form::text:
        return wrapped("$text", arg);
      case Form::game:
        return wrapped("$game", arg);
      case Form::settings:
        return unfold_value(arg, "settings");
      case Form::figure:
        return unfold_members(arg);
      case Form::world:
        return wrapped("$world", unfold_value(arg));
      case Form::command:
        return unfold_command(arg);
      case Form::frame:
        return unfold_frame(arg);
      case Form::frames:
        return list_of(arg, unfold_frame);
      case Form::state:
        return unfold_state(arg, features_);
      case Form::states:
        return list_of(arg, [this](const Json& hex) { return unfold_state(hex, features_); });
      case Form::any_state:
        return unfold_state(arg, features_, "$any_state");
      case Form::bytes:
        return wrapped("$bytes", arg);
      case Form::packet:
        return unfold_packet(bytes_of(arg), std::nullopt);
      case Form::letter:
        return unfold_letter(bytes_of(arg));
      case Form::replay:
        return wrapped("$replay", arg);
      case Form::vault:
        return wrapped("$vault", arg);
      case Form::updates:
        return unfold_updates(arg);
      case Form::datagrams:
        return list_of(arg, [this](const Json& one) { return unfold_datagram(one); });
    }
    return {};
  }

  Json unfold_updates(const Json& json) {
    Updates updates;
    from_json(json, updates);
    const int32_t gap_us = us_between(now_, updates.from);
    now_ = time_from_us(raw(updates.from) + int64_t{updates.every} * (updates.count - 1));
    return wrapped("$updates",
                   {{"gap", gap_us}, {"every", updates.every}, {"count", updates.count}});
  }

  Json unfold_datagram(Json json) {
    Datagram datagram;
    from_json(json, datagram);
    json["bytes"] = unfold_packet(datagram.bytes.bytes, datagram.peer);
    return wrapped("$datagram", std::move(json));
  }

  Json unfold_packet(const Bytes& bytes, std::optional<PeerId> from) {
    if (const Result<RoomPacket> packet = decode_room_packet(bytes);
        packet && rooms_extension.has_packet(bytes)) {
      const auto* stream = std::get_if<packets::Stream>(&*packet);
      return stream != nullptr && from ? unfold_stream(*stream, *from)
                                       : wrapped("$packet", unfold_value(to_json(*packet)));
    }
    const Result<Packet> packet = decode_packet(bytes);
    if (!packet) return wrapped("$bytes", to_hex(bytes));
    Json json = unfold_value(to_json(*packet));
    if (const auto* snapshot = std::get_if<packets::Snapshot>(&*packet)) {
      if (const SnapshotReader* read = from ? sent_.read(*snapshot) : nullptr) {
        return unfold_snapshot(*snapshot, *read);
      }
    }
    if (const auto* inputs = std::get_if<packets::Inputs>(&*packet); inputs != nullptr && from) {
      InputRun run;
      BitWriter scratch;
      if (!read_inputs(inputs->bytes, inputs->count, *schema_, run, scratch)) {
        json["inputs"].erase("count");
        json["inputs"]["bytes"] = unfold_value(to_json(run));
        return wrapped("$inputs", std::move(json["inputs"]));
      }
    }
    return wrapped("$packet", std::move(json));
  }

  static Json unfold_snapshot(const packets::Snapshot& snapshot, const SnapshotReader& read) {
    const std::vector effects(read.effects().begin(), read.effects().end());
    return wrapped("$snapshot",
                   {{"age", snapshot.age},
                    {"state", unfold_state(to_hex(encode_state(read.state())), Features{})},
                    {"effects", to_json(effects)},
                    {"wrong_hash", false}});
  }

  Json unfold_stream(const packets::Stream& stream, PeerId from) {
    const Bytes bytes(stream.bytes.begin(), stream.bytes.end());
    const auto gap = static_cast<int32_t>(stream.offset - stream_ends_[from]);
    stream_ends_[from] = stream.offset + static_cast<uint32_t>(bytes.size());
    return wrapped("$stream",
                   {{"skip", gap},
                    {"bytes", unfold_letters(bytes).value_or(wrapped("$bytes", to_hex(bytes)))}});
  }

  Features features_;
  const Schema* schema_ = &no_game().schema();
  Time now_{};
  SentStates sent_;
  std::map<PeerId, uint32_t> stream_ends_;
};

}  // namespace

std::optional<Json> unfolded(const Script& script, size_t fixed_steps) {
  Unfolder unfolder;
  Json tree = Json::array();
  for (const Step& step : script) {
    const OperationForm* form = form_of(step.op);
    if (form == nullptr || form->arguments.size() != step.args.size()) return std::nullopt;
    Json part = unfolder.unfold(step, *form);
    if (tree.size() < fixed_steps) {
      part = wrapped("$fixed_step", {{"step", step_to_json(step)}, {"parts", std::move(part)}});
    }
    tree.push_back(std::move(part));
  }
  return tree;
}

}  // namespace actionnet::kit
