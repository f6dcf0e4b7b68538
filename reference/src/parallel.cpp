#include "opref/reference/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <exception>
#include <memory>
#include <mutex>
#include <string_view>
#include <unsupported/Eigen/CXX11/ThreadPool>
#include <utility>

#include "opref/reference/error.h"
#include "opref/reference/float_environment.h"
#include "src/blocks.h"

namespace opref {
namespace {

constexpr int max_threads = 1024;
constexpr double least_shared_nanoseconds = 30e3;
constexpr double chunk_nanoseconds = 20e6;
constexpr int64_t chunks_per_thread = 4;

thread_local void (*interrupt_poll)() = nullptr;
thread_local bool inside_parallel_loop = false;

int checked_thread_count(int count) {
  if (count < 1 || count > max_threads) {
    throw Error("the number of threads must be from 1 to {}, not {}", max_threads, count);
  }
  return count;
}

int default_thread_count() {
  if (const char* variable = std::getenv("OPREF_NUM_THREADS");
      variable != nullptr && *variable != 0) {
    const std::string_view text = variable;
    int count = 0;
    if (std::from_chars(text.begin(), text.end(), count).ptr != text.end()) {
      throw Error("OPREF_NUM_THREADS is \"{}\", not a number", text);
    }
    return checked_thread_count(count);
  }
  cpu_set_t usable;
  return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
}

/// The threads beside the caller's. They start on first use, and again in a forked child.
class Workers {
 public:
  static Workers& instance() {
    static auto* const workers = new Workers;
    return *workers;
  }

  std::shared_ptr<Eigen::ThreadPool> pool(int size) {
    const std::scoped_lock lock(mutex_);
    if (!*pool_ || (*pool_)->NumThreads() != size) {
      *pool_ = std::make_shared<Eigen::ThreadPool>(size);
    }
    return *pool_;
  }

 private:
  Workers() {
    pthread_atfork([] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); },
                   [] {
                     // The child has none of the threads, so it must abandon the pool unjoined.
                     instance().pool_ = new std::shared_ptr<Eigen::ThreadPool>;
                     instance().mutex_.unlock();
                   });
  }

  std::mutex mutex_;
  std::shared_ptr<Eigen::ThreadPool>* pool_ = new std::shared_ptr<Eigen::ThreadPool>;
};

/// One loop that several threads take chunks of. A worker may arrive after the caller has left;
/// it then finds no chunk and never touches `body`.
class SharedLoop {
 public:
  SharedLoop(int64_t count, int64_t chunk, FunctionRef<void(int64_t, int64_t)> body)
      : count_(count), chunk_(chunk), body_(body), unfinished_(ceil_div(count, chunk)) {}

  void work() {
    const FloatEnvironment environment;
    inside_parallel_loop = true;
    for (int64_t begin = next_.fetch_add(chunk_); begin < count_; begin = next_.fetch_add(chunk_)) {
      try {
        if (!failed_) body_(begin, std::min(count_, begin + chunk_));
        poll_interrupt();
      } catch (...) {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
      }
      if (--unfinished_ == 0) unfinished_.notify_one();
    }
    inside_parallel_loop = false;
  }

  void finish() {
    for (int64_t left = unfinished_; left != 0; left = unfinished_) unfinished_.wait(left);
    // The caller takes the exception: a late worker must not be the one that destroys it.
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  int64_t count_;
  int64_t chunk_;
  FunctionRef<void(int64_t, int64_t)> body_;
  std::atomic<int64_t> next_ = 0;
  std::atomic<int64_t> unfinished_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

std::atomic<int> chosen_thread_count = 0;

}  // namespace

int num_threads() {
  if (const int chosen = chosen_thread_count; chosen != 0) return chosen;
  static const int fallback = default_thread_count();
  return fallback;
}

void set_num_threads(int count) { chosen_thread_count = checked_thread_count(count); }

void parallel_for(int64_t count, double cost, FunctionRef<void(int64_t, int64_t)> body) {
  if (count <= 0) return;
  const FloatEnvironment environment;
  const double nanoseconds = cost * static_cast<double>(count);
  if (count == 1 || nanoseconds < least_shared_nanoseconds) return body(0, count);

  const int threads = inside_parallel_loop ? 1 : num_threads();
  // Chunks are short enough for an interrupt to be seen soon.
  const int64_t longest_chunk = 1 + static_cast<int64_t>(chunk_nanoseconds / cost);
  if (threads == 1) {
    return for_each_block(0, count, longest_chunk, [&](int64_t begin, int64_t size) {
      body(begin, begin + size);
      poll_interrupt();
    });
  }
  const int64_t chunk = std::min(longest_chunk, ceil_div(count, threads * chunks_per_thread));
  const auto loop = std::make_shared<SharedLoop>(count, chunk, body);
  const auto pool = Workers::instance().pool(threads - 1);
  const int64_t helpers = std::min<int64_t>(threads, ceil_div(count, chunk)) - 1;
  for (int64_t i = 0; i < helpers; ++i) pool->Schedule([loop] { loop->work(); });
  loop->work();
  loop->finish();
}

void parallel_for_coarse(int64_t count, double cost, FunctionRef<void(int64_t, int64_t)> body) {
  const bool uneven = count < num_threads() * chunks_per_thread && count % num_threads() != 0;
  parallel_for(count, uneven ? 0 : cost, body);
}

InterruptScope::InterruptScope(void (*poll)()) : outer_(std::exchange(interrupt_poll, poll)) {}

InterruptScope::~InterruptScope() { interrupt_poll = outer_; }

void poll_interrupt() {
  if (interrupt_poll != nullptr) interrupt_poll();
}

}  // namespace opref
