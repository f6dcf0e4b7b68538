#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "opref/reference/element_type.h"

namespace opref {

/// The extent of each axis, outermost first.
using Shape = std::vector<int64_t>;

/// The most axes that a tensor may have.
inline constexpr size_t max_rank = 32;

/// The most elements that a tensor may have, counting each empty axis as 1.
inline constexpr int64_t max_elements = int64_t{1} << 40;

/// The product of the extents. Throws `Error` for a negative extent or beyond the limits above.
int64_t element_count(std::span<const int64_t> shape);

/// The bytes that `count` elements take in memory.
size_t byte_count(ElementType type, int64_t count);

/// Writes "[2,3]".
std::string format_list(std::span<const int64_t> values);

/// A handle to dense row-major elements, stored as IR stores them; strings are `std::string`s.
/// Copies of a handle share the elements. Read and write values through codec.h.
class Tensor {
 public:
  /// No tensor: converts to false.
  Tensor() = default;

  /// Allocates elements and leaves them unset.
  Tensor(ElementType type, Shape shape);

  /// Views memory that is aligned for the type. `owner`, if given, keeps it alive.
  Tensor(ElementType type, Shape shape, const void* data, std::shared_ptr<const void> owner = {});

  /// Whether it is a tensor at all.
  explicit operator bool() const { return type_ != ElementType::dynamic; }

  /// The type of its elements.
  ElementType type() const { return type_; }
  /// The extent of each axis.
  const Shape& shape() const { return shape_; }
  /// The number of axes.
  size_t rank() const { return shape_.size(); }
  /// The number of elements.
  int64_t size() const { return size_; }
  /// The bytes that they take in memory.
  size_t byte_size() const { return byte_count(type_, size_); }

  /// The product of the extents of axes `first` up to, but not including, `last`.
  int64_t extent(size_t first, size_t last) const;

  /// The first element, for reading.
  template <class T = std::byte>
  const T* data() const {
    return static_cast<const T*>(data_);
  }
  /// The first element, for writing.
  template <class T = std::byte>
  T* data() {
    return static_cast<T*>(data_);
  }

  /// The same elements under another shape of the same size.
  Tensor reshaped(Shape shape) const;

  /// Whether this is the only handle to elements that opref allocated.
  bool is_sole_owner() const { return allocated_ && owner_.use_count() == 1; }

 private:
  ElementType type_ = ElementType::dynamic;
  bool allocated_ = false;
  Shape shape_;
  int64_t size_ = 0;
  void* data_ = nullptr;
  std::shared_ptr<const void> owner_;
};

/// Several tensors, such as an op's outputs.
using Tensors = std::vector<Tensor>;

/// The position of a flat row-major index in a shape.
Shape coordinates(int64_t index, const Shape& shape);

}  // namespace opref
