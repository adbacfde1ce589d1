#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace actionnet {

/// A copy-on-write list: copies share one vector until one of them is edited, so a snapshot does
/// not copy unchanged data. Different copies may be used on different threads.
template <class T>
class SharedList {
 public:
  SharedList() = default;
  SharedList(const SharedList& other) = default;
  /// This list keeps its own pool if `other` has none.
  SharedList& operator=(const SharedList& other) {
    if (this == &other) return *this;
    version_ = other.version_;
    if (other.pool_) pool_ = other.pool_;
    return *this;
  }

  std::span<const T> all() const { return version_ ? version_->items : std::span<const T>{}; }

  std::vector<T>& edit() {
    if (!pool_) pool_ = std::make_shared<Pool>();
    if (!is_held_by(2, version_)) {
      std::shared_ptr<Version> own = pool_->unused();
      own->items.reserve(version_ ? version_->items.capacity() : 0);
      own->items.assign(all().begin(), all().end());
      version_ = std::move(own);
    }
    version_->hash.store(0, std::memory_order_relaxed);
    return version_->items;
  }

  /// Whether the two lists still share one vector.
  bool shares_with(const SharedList& other) const { return version_ == other.version_; }

  /// The result of `compute()`, which is called again only after an edit.
  uint32_t cached_hash(auto compute) const {
    uint32_t hash = version_ ? version_->hash.load(std::memory_order_relaxed) : 0;
    if (hash == 0) hash = compute();
    if (version_) version_->hash.store(hash, std::memory_order_relaxed);
    return hash;
  }

  friend bool operator==(const SharedList& a, const SharedList& b) {
    return a.shares_with(b) ||
           std::equal(a.all().begin(), a.all().end(), b.all().begin(), b.all().end());
  }

 private:
  struct Version {
    std::vector<T> items;
    std::atomic<uint32_t> hash{0};  // 0 until known.
  };

  // `holders` includes the pool, which always holds a reference.
  static bool is_held_by(long holders, const std::shared_ptr<Version>& version) {
    const bool is_so = version.use_count() == holders;
    // Another thread may have been reading the version until it released its reference.
    std::atomic_thread_fence(std::memory_order_acquire);
    return is_so;
  }

  // Owns every version of a list and of its copies. Versions are reused, so that a rollback across
  // an edit allocates nothing.
  class Pool {
   public:
    std::shared_ptr<Version> unused() {
      while (is_busy_.exchange(1, std::memory_order_acquire) != 0) {
      }
      const auto found = std::find_if(versions_.begin(), versions_.end(),
                                      [](const auto& version) { return is_held_by(1, version); });
      std::shared_ptr<Version> version =
          found != versions_.end() ? *found : versions_.emplace_back(std::make_shared<Version>());
      is_busy_.store(0, std::memory_order_release);
      return version;
    }

   private:
    std::vector<std::shared_ptr<Version>> versions_;
    std::atomic<uint32_t> is_busy_{0};
  };

  std::shared_ptr<Pool> pool_;
  std::shared_ptr<Version> version_;
};

}  // namespace actionnet
