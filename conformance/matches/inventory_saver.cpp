#include "matches/inventory_saver.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>
#include <utility>

#include "actionnet/internal/net/timing.hpp"
#include "io/files.hpp"
#include "matches/or_throw.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t save_every_s = 5;

// Gives where it is, or why it is not.
std::string save_a_copy(const std::filesystem::path& name, const Schema& schema,
                        const Vault& vault) {
  try {
    const std::filesystem::path copy = reserve_name(std::filesystem::temp_directory_path() / name);
    const Refusal refusal = save_vault(copy, schema, vault);
    return refusal ? "so did a copy: " + refusal->message : "they are saved in " + copy.string();
  } catch (const std::runtime_error& problem) {
    return fmt::format("so did a copy: {}", problem.what());
  }
}

}  // namespace

InventorySaver::InventorySaver(const std::filesystem::path& path, const Schema& schema, Room& room)
    : file_(or_throw(VaultFile::open(path))), name_(path.filename()), schema_(schema), room_(room) {
  room.vault = saved_ = or_throw(file_.load(schema));
  // Better to learn now than when the players have something to lose.
  if (const Refusal refusal = file_.save(schema, saved_)) throw InputError(refusal->message);
}

std::string InventorySaver::update(const GameView& present, int64_t elapsed_us) {
  if (saving_.valid()) {
    const bool is_running =
        saving_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
    return is_running ? "" : news_of(saving_.get());
  }
  // Even a flood of joins gives only four saves a second.
  const int64_t sooner_us =
      is_urgent_ && failures_ == 0 ? save_every_s * second_us - second_us / 4 : 0;
  if (elapsed_us < due_us_ - sooner_us) return "";
  is_urgent_ = false;
  due_us_ = elapsed_us + save_every_s * second_us;
  Vault all = room_.all_inventories(present);
  if (all == saved_ && failures_ == 0) return "";
  saved_ = std::move(all);
  // If no thread can be started, `get` does the work.
  saving_ = std::async(std::launch::async | std::launch::deferred,
                       [this] { return file_.save(schema_, saved_); });
  return "";
}

std::string InventorySaver::news_of(const Refusal& outcome) {
  if (!outcome) return std::exchange(failures_, 0) > 0 ? "The inventories are saved again." : "";
  if (failures_++ % (60 / save_every_s) != 0) return "";
  return fmt::format("{}; the match goes on, and it will be tried every {} s.", outcome->message,
                     save_every_s);
}

Refusal InventorySaver::finish(const GameView& present) {
  if (saving_.valid()) saving_.wait();
  const Vault all = room_.all_inventories(present);
  Refusal refusal = file_.save(schema_, all);
  for (int retries = 2; refusal && retries > 0; --retries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    refusal = file_.save(schema_, all);
  }
  if (refusal) refusal->message += ". The last save failed; " + save_a_copy(name_, schema_, all);
  return refusal;
}

}  // namespace actionnet::kit
