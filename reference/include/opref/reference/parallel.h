#pragma once

#include <cstdint>

#include "opref/reference/function_ref.h"

namespace opref {

/// The threads that one kernel may use: `OPREF_NUM_THREADS`, or else the usable cores.
int num_threads();

/// Sets that number for the whole process. No result depends on it.
void set_num_threads(int count);

/// Calls `body(begin, end)` on disjoint ranges that cover 0 to `count`, in IEEE's default float
/// environment. `cost` is a guess at the nanoseconds that one index takes: short loops and loops
/// inside a parallel one stay on the calling thread. The first exception reaches the caller.
void parallel_for(int64_t count, double cost, FunctionRef<void(int64_t, int64_t)> body);

/// The same for indices whose work has parallel loops of its own. It leaves the threads to those
/// loops when it has too few indices to share them out evenly.
void parallel_for_coarse(int64_t count, double cost, FunctionRef<void(int64_t, int64_t)> body);

/// While it lives, kernels and evaluators on this thread call `poll` between pieces of work.
/// `poll` stops them by throwing.
class InterruptScope {
 public:
  /// Installs `poll` for this thread.
  explicit InterruptScope(void (*poll)());
  /// Restores the outer scope's function.
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

 private:
  void (*outer_)();
};

/// Calls the function of this thread's `InterruptScope`, if there is one.
void poll_interrupt();

}  // namespace opref
