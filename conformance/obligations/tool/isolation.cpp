#include "obligations/tool/isolation.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <new>

namespace actionnet::kit {
namespace {

constexpr size_t arena_bytes = size_t{1} << 30;

// The memory of one isolated run. A block's size is a power of two, and its header says which.
class Arena {
 public:
  void* allocate(size_t bytes) {
    if (bytes >= arena_bytes) std::abort();
    const size_t size_class = std::bit_width(bytes + sizeof(Header) - 1);
    Header* block = free_[size_class];
    if (block != nullptr) {
      free_[size_class] = block->next;
    } else {
      block = reinterpret_cast<Header*>(start_ + used_);
      if ((used_ += size_t{1} << size_class) > arena_bytes) std::abort();
    }
    block->size_class = size_class;
    return block + 1;
  }
  void release(void* memory) {
    Header* block = static_cast<Header*>(memory) - 1;
    if (block->size_class >= free_.size()) std::abort();
    block->next = free_[block->size_class];
    free_[block->size_class] = block;
  }
  bool owns(const void* memory) const {
    return start_ != nullptr && memory >= start_ && memory < start_ + arena_bytes;
  }
  // With zeros, so that what a fault reads by mistake does not depend on the runs before.
  void clear() {
    if (start_ == nullptr) {
      start_ = static_cast<char*>(mmap(nullptr, arena_bytes, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    }
    if (used_ < size_t{1} << 22) {
      std::memset(start_, 0, used_);
    } else {
      madvise(start_, arena_bytes, MADV_DONTNEED);
    }
    used_ = 0;
    free_ = {};
  }

 private:
  struct Header {
    size_t size_class;
    Header* next;
  };

  char* start_ = nullptr;
  size_t used_ = 0;
  std::array<Header*, 32> free_{};
};

constinit Arena arena;
volatile std::sig_atomic_t is_isolated = 0;
sigjmp_buf recovery;

void recover(int number) {
  if (is_isolated != 0) siglongjmp(recovery, 1);
  if (number == SIGVTALRM) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void catch_crashes() {
  // A fault may exhaust the usual stack.
  static std::array<char, 1 << 16> memory;
  const stack_t stack{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = recover;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGVTALRM}) {
    sigaction(number, &action, nullptr);
  }
}

void set_timer(int64_t cpu_us) {
  const itimerval timer{{}, {cpu_us / 1'000'000, cpu_us % 1'000'000}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

}  // namespace

bool run_isolated(const std::function<void()>& code, std::chrono::microseconds most_cpu_time) {
  // A crash prints its cause, which is of no use here.
  static const int errors = (catch_crashes(), dup(STDERR_FILENO));
  static const int nowhere = open("/dev/null", O_WRONLY);
  arena.clear();
  dup2(nowhere, STDERR_FILENO);
  set_timer(most_cpu_time.count());
  const bool has_crashed = sigsetjmp(recovery, 0) != 0;
  if (!has_crashed) {
    is_isolated = 1;
    [&]() noexcept { code(); }();  // An exception is then a crash too.
  }
  is_isolated = 0;
  set_timer(0);
  dup2(errors, STDERR_FILENO);
  return !has_crashed;
}

}  // namespace actionnet::kit

void* operator new(size_t bytes) {
  using namespace actionnet::kit;
  void* memory = is_isolated != 0 ? arena.allocate(bytes) : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept {
  using namespace actionnet::kit;
  if (arena.owns(memory)) return arena.release(memory);
  // An isolated run owns nothing else, whatever a fault makes it think.
  if (is_isolated == 0) std::free(memory);
}

void operator delete(void* memory, size_t /*bytes*/) noexcept { operator delete(memory); }
