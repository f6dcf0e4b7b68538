#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "opref/reference/tensor.h"

/// @file
/// Values in and out of tensors of any type but string. Arithmetic runs on three wide types, so
/// no kernel is a template over the element type.

namespace opref {

/// The types that arithmetic runs on. Every element type widens exactly to one of them.
template <class T>
concept Wide = std::same_as<T, double> || std::same_as<T, int64_t> || std::same_as<T, uint64_t>;

/// Reads `count` elements from flat index `first` on. Only 64-bit integers can lose bits as
/// `double`. The integer forms take integer and boolean tensors, and give the value modulo 2^64.
template <Wide T>
void load(const Tensor& tensor, int64_t first, int64_t count, T* values);

/// Writes `count` elements from flat index `first` on; threads may write disjoint runs at once.
/// A `double` rounds once to a real type, ties to even, and NaN becomes the type's one quiet NaN;
/// to an integer type it truncates and saturates, and NaN gives 0. The integer forms take integer
/// and boolean tensors, and wrap. Booleans store whether the value is non-zero.
template <Wide T>
void store(const T* values, int64_t count, Tensor& tensor, int64_t first);

/// One element, as `load` reads it.
template <Wide T>
T element(const Tensor& tensor, int64_t index) {
  T value;
  load(tensor, index, 1, &value);
  return value;
}

/// All elements, as `load` reads them.
template <Wide T>
std::vector<T> to_vector(const Tensor& tensor) {
  std::vector<T> values(tensor.size());
  load(tensor, 0, tensor.size(), values.data());
  return values;
}

/// Reads integers that serve as indices or sizes: a u64 beyond `int64_t` saturates, so that it
/// cannot pass for a negative index.
void load_indices(const Tensor& tensor, int64_t first, int64_t count, int64_t* values);

/// All elements, as `load_indices` reads them.
std::vector<int64_t> to_indices(const Tensor& tensor);

/// A new tensor of the values, as `store` writes them. Throws `Error` if they do not fill it.
template <Wide T = double>
Tensor make_tensor(ElementType type, Shape shape, const std::vector<T>& values);

/// The value of a real type that is nearest to `value`.
double round_to(ElementType type, double value);

}  // namespace opref
