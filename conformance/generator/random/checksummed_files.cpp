#include "generator/random/checksummed_files.hpp"

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/rollback/replay_records.hpp"

namespace actionnet::kit {
namespace {

// The magic and the format.
constexpr size_t file_header_bytes = 6;

struct Piece {
  Bytes label;  // A section's tag, or a record's kind.
  Bytes content;
};

Bytes copy_of(std::span<const uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

// Each is a label, a length and the content, and has `seal_bytes` after each of the last two.
std::vector<Piece> pieces_of(const Bytes& file, size_t label_bytes, size_t seal_bytes) {
  ByteReader in(file);
  in.take(file_header_bytes);
  std::vector<Piece> pieces;
  while (true) {
    const Bytes label = copy_of(in.take(label_bytes));
    const auto length = in.read<uint32_t>();
    in.take(seal_bytes);
    const Bytes content = copy_of(in.take(length));
    in.take(seal_bytes);
    if (in.refusal()) return pieces;
    pieces.push_back({label, content});
  }
}

Bytes changed_whole(Bytes bytes, const Change& change) {
  change(bytes);
  return bytes;
}

}  // namespace

Bytes changed_state(Rng& rng, const Bytes& encoded, const Change& change) {
  std::vector<Piece> sections = pieces_of(encoded, 4, 0);
  if (sections.empty()) return changed_whole(encoded, change);
  change(sections[rng.between(1, narrow(std::ssize(sections))) - 1].content);
  Bytes out(encoded.begin(), encoded.begin() + file_header_bytes);
  Bytes hashes;
  for (const auto& [tag, content] : sections) {
    if (content.empty()) continue;
    write_section(out, std::string(tag.begin(), tag.end()), content);
    write_all(hashes, tag);
    write_value(hashes, xxhash32(content));
  }
  write_value(out, xxhash32(hashes));
  return out;
}

Bytes changed_replay(Rng& rng, const Bytes& file, const Change& change, int32_t kept) {
  std::vector<Piece> records = pieces_of(file, 1, 4);
  const int32_t last = narrow(std::ssize(records)) - 1;
  if (last < kept) return changed_whole(file, change);
  const auto chosen = records.begin() + rng.between(kept, last);
  const uint8_t kind = chosen->label[0];
  if (rng.one_in(12)) {
    records.erase(chosen);
  } else if (rng.one_in(12)) {
    records.insert(chosen, Piece(records[rng.between(kept, last)]));
  } else if (kind == replay_records::keyframe || kind == replay_records::witness) {
    chosen->content = changed_state(rng, chosen->content, change);
  } else {
    change(chosen->content);
  }
  Bytes out = replay_records::header();
  uint32_t checksum = 0;
  for (const auto& [label, content] : records) {
    write_all(out, replay_records::seal(label[0], content, checksum));
  }
  return out;
}

Bytes changed_vault(Bytes file, const Change& change) {
  file.erase(
      file.begin() + static_cast<ptrdiff_t>(file.size() - std::min(file.size(), sizeof(uint32_t))),
      file.end());
  change(file);
  write_value(file, xxhash32(file));
  return file;
}

}  // namespace actionnet::kit
