#include "opref/reference/tensor.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "opref/reference/error.h"
#include "src/memory.h"

namespace opref {

int64_t element_count(std::span<const int64_t> shape) {
  if (shape.size() > max_rank) {
    throw Error("rank {} exceeds the limit of {}", shape.size(), max_rank);
  }
  int64_t count = 1;
  bool empty = false;
  for (const int64_t extent : shape) {
    if (extent < 0) throw Error("shape {} has a negative extent", format_list(shape));
    empty = empty || extent == 0;
    if (__builtin_mul_overflow(count, std::max<int64_t>(extent, 1), &count) ||
        count > max_elements) {
      throw Error("shape {} exceeds the limit of 2^40 elements", format_list(shape));
    }
  }
  return empty ? 0 : count;
}

size_t byte_count(ElementType type, int64_t count) {
  if (type == ElementType::string) return count * sizeof(std::string);
  return (count * traits(type).bits + 7) / 8;
}

std::string format_list(std::span<const int64_t> values) {
  return fmt::format("[{}]", fmt::join(values, ","));
}

Tensor::Tensor(ElementType type, Shape shape, const void* data, std::shared_ptr<const void> owner)
    : type_(type),
      shape_(std::move(shape)),
      size_(element_count(shape_)),
      data_(const_cast<void*>(data)),
      owner_(std::move(owner)) {
  if (type == ElementType::dynamic) throw Error("a tensor cannot have the type dynamic");
}

Tensor::Tensor(ElementType type, Shape shape) : Tensor(type, std::move(shape), nullptr) {
  const std::shared_ptr<void> memory = allocate(byte_size());
  allocated_ = true;
  data_ = memory.get();
  owner_ = memory;
  if (type == ElementType::string) {
    std::uninitialized_default_construct_n(data<std::string>(), size_);
    owner_ = {data<std::string>(),
              [memory, count = size_](std::string* strings) { std::destroy_n(strings, count); }};
  }
  // The bits after the last packed element are zero, so that equal tensors have equal bytes.
  if (is_packed(type) && size_ > 0) data()[byte_size() - 1] = std::byte{0};
}

int64_t Tensor::extent(size_t first, size_t last) const {
  const auto axes = std::span(shape_).subspan(first, last - first);
  return std::accumulate(axes.begin(), axes.end(), int64_t{1}, std::multiplies{});
}

Tensor Tensor::reshaped(Shape shape) const {
  if (element_count(shape) != size_) {
    throw Error("shape {} does not hold {} elements", format_list(shape), size_);
  }
  Tensor result = *this;
  result.shape_ = std::move(shape);
  return result;
}

Shape coordinates(int64_t index, const Shape& shape) {
  Shape position(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    position[axis] = index % shape[axis];
    index /= shape[axis];
  }
  return position;
}

}  // namespace opref
