#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace opref {

/// Unset memory, aligned to a cache line. Freed blocks are kept for reuse up to a fixed total,
/// since faulting in fresh pages costs more than most kernels do.
std::shared_ptr<void> allocate(size_t bytes);

/// Unset scratch space for `count` values.
template <class T>
class Scratch {
 public:
  explicit Scratch(int64_t count) : memory_(allocate(count * sizeof(T))) {}

  T* data() const { return static_cast<T*>(memory_.get()); }
  T& operator[](int64_t index) const { return data()[index]; }

 private:
  std::shared_ptr<void> memory_;
};

}  // namespace opref
