#include "runner/vectors/step_list.hpp"

#include <cstdio>
#include <utility>

namespace actionnet::kit {

/// Text that only grows. All but its newest part is in a temporary file that has no name, so that
/// nothing is left of it however the process ends. Where no such file can be written, it stays in
/// memory.
class TextStore {
 public:
  static std::shared_ptr<TextStore> of_this_thread() {
    thread_local std::weak_ptr<TextStore> current;
    std::shared_ptr<TextStore> store = current.lock();
    if (!store) current = store = std::make_shared<TextStore>();
    return store;
  }

  /// Gives its offset.
  uint64_t append(const std::string& text) {
    if (newest_.size() > most_held_bytes && can_write_) move_to_file();
    newest_ += text;
    return filed_bytes_ + newest_.size() - text.size();
  }

  std::string read(uint64_t offset, size_t bytes) const {
    if (offset >= filed_bytes_) return newest_.substr(offset - filed_bytes_, bytes);
    std::string text(bytes, '\0');
    if (!seek(offset) || std::fread(text.data(), 1, bytes, file_.get()) != bytes) {
      panic("a temporary file of vectors cannot be read back");
    }
    return text;
  }

 private:
  static constexpr size_t most_held_bytes = size_t{3} << 20;

  bool seek(uint64_t offset) const {
    return std::in_range<long>(offset) &&
           std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) == 0;
  }

  void move_to_file() {
    if (!file_) file_.reset(std::tmpfile());
    // With no buffer, a write that fails leaves nothing behind to fail a later read.
    if (file_ && filed_bytes_ == 0) std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    can_write_ = file_ && std::in_range<long>(filed_bytes_ + newest_.size()) &&
                 seek(filed_bytes_) &&
                 std::fwrite(newest_.data(), 1, newest_.size(), file_.get()) == newest_.size();
    if (!can_write_) return;
    filed_bytes_ += newest_.size();
    newest_.clear();
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  uint64_t filed_bytes_ = 0;
  bool can_write_ = true;
  std::string newest_;
};

Json step_to_json(const Step& step) {
  Json json{{"op", step.op}, {"args", step.args}};
  if (step.expected.error.empty()) {
    json["ok"] = step.expected.ok;
  } else {
    json["error"] = step.expected.error;
  }
  if (!step.packet_rules.is_null()) json["packets"] = step.packet_rules;
  return json;
}

Step step_from_json(Json json) {
  const auto take = [&](const char* key) {
    const auto found = json.find(key);
    return found == json.end() ? Json{} : std::move(*found);
  };
  Step step{"", take("args"), {take("ok")}, take("packets")};
  from_json(member(json, "op"), step.op);
  from_json(member(json, "error"), step.expected.error);
  return step;
}

StepList::StepList() : store_(TextStore::of_this_thread()) {}

StepList::StepList(const std::vector<Step>& steps) : StepList() {
  for (const Step& step : steps) push_back(step);
}

void StepList::push_back(const Step& step) {
  const std::string text = dump(step_to_json(step));
  places_.push_back({store_->append(text), text.size()});
}

Step StepList::operator[](size_t index) const {
  return step_from_json(parse_json(text_of(index)).value_or(Json{}));
}

std::string StepList::text_of(size_t index) const {
  return store_->read(places_[index].offset, places_[index].bytes);
}

uint64_t StepList::text_bytes() const {
  uint64_t bytes = 0;
  for (const Place& place : places_) bytes += place.bytes;
  return bytes;
}

}  // namespace actionnet::kit
