#include "game/room.hpp"

#include "actionnet/world/text.hpp"
#include "game/controls.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

void answer(Application& self, const Admission& admission) {
  if (!self.is_being_asked) {
    return complain("_admit() has returned; to decide later, await inside it");
  }
  if (!self.admission || self.admission->verdict != Admission::Verdict::denied) {
    self.admission = admission;
  }
}

// Godot does not say for whom a function that has awaited is running, so any error may be its own.
void finish(Application& self) {
  self.is_being_asked = false;
  if (self.has_failed || errors_outside_rules() == self.errors_before) return;
  self.has_failed = true;
  if (ScriptCall::current() != nullptr && ScriptCall::current()->has_failed()) return;
  print_error("ActionNet: a script failed while _admit() waited, so its applicant is denied.");
}

void describe_applicant() {
  Class<Application>(
      "One who asks to join. Each [LogicHandler] that has an [code]_admit[/code] must call [method "
      "admit], or it is denied.")
      .property(
          "identity",
          "Only a claim, or 0 for any. Set it to what the ticket proves, which also moves the "
          "identity to this [member key]. Otherwise an identity that another key owns is denied.",
          +[](Application& self) { return self.applicant.identity; },
          +[](Application& self, Identity identity) {
            self.applicant.identity = identity;
            self.applicant.is_vouched_for = true;
          })
      .property(
          "key", "The key that it has proved, or \"\" if its connection is plaintext.",
          +[](Application& self) { return text_of(self.applicant.key); })
      .property(
          "display_name", "A stranger's text.",
          +[](Application& self) { return made_printable(self.applicant.display_name); },
          +[](Application& self, std::string name) {
            self.applicant.display_name = std::move(name);
          })
      .property(
          "ticket", "Up to 1024 bytes that it has sent, to prove who it is.",
          +[](Application& self) { return self.applicant.ticket; })
      .property(
          "is_spectator", "It wants no seat.",
          +[](Application& self) { return self.applicant.is_spectator; })
      .property(
          "is_guest", "A client with no rooms, such as a load test. It has no ticket.",
          +[](Application& self) { return self.applicant.is_guest; })
      .property(
          "connection",
          "The link's number for it. See [method ActionNetManagerNode.peer_of_applicant].",
          +[](Application& self) { return self.applicant.peer; })
      .method(
          "admit()", "Lets it in, once [code]_admit[/code] has returned. A denial stands.",
          +[](Application& self) { answer(self, {Admission::Verdict::admitted}); })
      .method(
          "deny(text)", "It is shown the text.",
          +[](Application& self, const std::string& text) {
            answer(self, {Admission::Verdict::denied, text});
          })
      .method(
          "postpone()", "It asks again many times a second, and gives up after five seconds.",
          +[](Application& self) { answer(self, {Admission::Verdict::undecided}); })
      .method("_finish()", "", &finish);
}

void send(RoomHandle& self, MessageId id, const std::vector<Variant>& values, Identity to) {
  const Result<Arguments> arguments = arguments_for(self.schema(), id, values);
  const Refusal refusal = arguments ? self.room->send(id, *arguments, to) : arguments.error();
  if (refusal) complain(refusal->message);
}

Ref<PictureView> as_seen_by(RoomHandle& self, Identity identity, Moment moment,
                            const Ref<View>& present) {
  auto seen = Ref<PictureView>::make(self.shared_schema);
  seen->show(self.room->as_seen_by(identity, moment, present->game()).picture);
  return seen;
}

void describe_members(Class<RoomHandle>& room) {
  room.method(
          "members()", "In order of identity.",
          +[](RoomHandle& self) {
            return std::vector(self.room->roster().begin(), self.room->roster().end());
          })
      .method(
          "find_member(identity)", "Or null.",
          +[](RoomHandle& self, Identity identity) {
            return copy_of(self.room->roster().find(identity));
          })
      .method(
          "member_at(seat)", "Or null.",
          +[](RoomHandle& self, Seat seat) { return copy_of(self.room->roster().at(seat)); })
      .method(
          "present_players()", "How many have a seat and are not away.",
          +[](RoomHandle& self) { return self.room->roster().present_players(); })
      .method(
          "is_everyone_ready()", "Of the present players.",
          +[](RoomHandle& self) { return self.room->roster().is_everyone_ready(); })
      .method(
          "kick(identity, text)", "It is shown the text. False if there is no such member.",
          +[](RoomHandle& self, Identity identity, const std::string& text) {
            return self.room->kick(identity, text);
          },
          std::string())
      .method(
          "watch(identity, seat)",
          "It sees what is around that player, as a spectator might; with 0, its own.",
          +[](RoomHandle& self, Identity identity, Seat seat) { self.room->watch(identity, seat); })
      .method("send(message, values, to)", "To one member, or to everyone.", &send,
              std::vector<Variant>{}, Identity::everyone)
      .method("as_seen_by(identity, moment, present)",
              "The world as that member drew it, without its own bodies. Cast its shot in this.",
              &as_seen_by);
}

void describe_rounds(Class<RoomHandle>& room) {
  room.method(
          "round_number()", "0 is the lobby.",
          +[](RoomHandle& self) { return self.room->round().number; })
      .method(
          "is_round_announced()", "Whether a round, or a return to the lobby, is about to begin.",
          +[](RoomHandle& self) { return self.room->next_round().has_value(); })
      .method(
          "start_round(level, delay_ticks)",
          "On another level, every body with no owner is despawned. False if one is announced "
          "already.",
          +[](RoomHandle& self, int32_t level, int32_t delay_ticks) {
            return self.room->start_round(level, delay_ticks);
          },
          0, 60)
      .method(
          "return_to_lobby(delay_ticks)", "False if a round is announced already.",
          +[](RoomHandle& self, int32_t delay_ticks) {
            return self.room->return_to_lobby(delay_ticks);
          },
          60);
}

std::vector<Dictionary> vault_entries(RoomHandle& self) {
  std::vector<Dictionary> entries;
  for (const auto& [key, stacks] : self.room->vault) {
    entries.push_back(
        Dictionary().with("identity", key.identity).with("name", key.name).with("stacks", stacks));
  }
  return entries;
}

void describe_vault(Class<RoomHandle>& room) {
  room.method("vault()",
              "What is kept outside the match. Each entry has an identity, a name, and stacks of "
              "an item and a count.",
              &vault_entries)
      .method(
          "erase_from_vault(identity, name)",
          "A player's entry has no name, and a chest's the identity 0. False if there is none.",
          +[](RoomHandle& self, Identity identity, const std::string& name) {
            return self.room->vault.erase({identity, name}) > 0;
          },
          std::string())
      .method(
          "owner_of(identity)",
          "The only key that may use the identity, or \"\" if it has no owner.",
          +[](RoomHandle& self, Identity identity) {
            const auto found = self.room->vault.owners.find(identity);
            return found != self.room->vault.owners.end() ? to_string(found->second) : "";
          })
      .method(
          "set_owner(identity, key)", "Moves a player to a new key.",
          +[](RoomHandle& self, Identity identity, const PublicKey& key) {
            self.room->vault.owners[identity] = key;
          })
      .method(
          "release_identity(identity)",
          "It goes to the next key that claims it. False if it had no owner.",
          +[](RoomHandle& self, Identity identity) {
            return self.room->vault.owners.erase(identity) > 0;
          })
      .method(
          "keep_in_vault(server, name, body)",
          "The body's items come from the vault now, and go back under that name when its level "
          "ends.",
          +[](RoomHandle& self, const Ref<AuthorityHandle>& server, const std::string& name,
              BodyId body) {
            return success_unless(self.room->keep_in_vault(server->change(), name, body));
          })
      .method(
          "put_in_vault(server, body)", "Call it before despawning such a body, or a player's.",
          +[](RoomHandle& self, const Ref<AuthorityHandle>& server, BodyId body) {
            return self.room->put_in_vault(server->change(), body);
          });
}

}  // namespace

void describe_room() {
  describe_applicant();
  Class<RoomHandle> room(
      "The server's side of a room: its members, messages, rounds and saved items.");
  describe_members(room);
  describe_rounds(room);
  describe_vault(room);
}

}  // namespace actionnet::godot
