#pragma once

#include <algorithm>
#include <concepts>

#include "opref/reference/codec.h"
#include "src/blocks.h"
#include "src/layout.h"

namespace opref::reference {

/// The element type whose memory is an array of `T`.
template <class T>
inline constexpr ElementType native_type = std::same_as<T, float>     ? ElementType::f32
                                           : std::same_as<T, double>  ? ElementType::f64
                                           : std::same_as<T, int64_t> ? ElementType::i64
                                                                      : ElementType::u64;

/// Reads a tensor as if it were broadcast to a shape and widened to `T`, a block at a time.
/// `T` is a wide type, or `float` for an f32 tensor.
template <class T>
class BlockReader {
 public:
  void open(const Tensor& tensor, const Shape& shape, int64_t size) {
    tensor_ = &tensor;
    if (tensor.size() == size || tensor.size() == 1) {
      length_ = size;
      repeats_ = tensor.size() == 1;
      if (repeats_) read_repeated(0, std::min(size, block_size), buffer_.data());
      return;
    }
    rows_ = shape;
    layout_ = broadcast_layout(tensor.shape(), shape);
    collapse(rows_, {&layout_});
    length_ = rows_.back();
    repeats_ = layout_.strides.back() == 0;
    rows_.pop_back();
    layout_.strides.pop_back();
  }

  /// At most `block_size` elements from flat index `first` on, valid until the next read.
  const T* read(int64_t first, int64_t count) {
    if (rows_.empty() && repeats_) return buffer_.data();
    int64_t row = first / length_;
    int64_t column = first % length_;
    int64_t start = layout_.locate(row, rows_);
    if (is_native() && !repeats_ && column + count <= length_) {
      return tensor_->data<T>() + start + column;
    }
    int64_t rows_before_carry = rows_.empty() ? 1 : rows_.back() - row % rows_.back();
    for (int64_t done = 0;; column = 0) {
      const int64_t size = std::min(length_ - column, count - done);
      if (repeats_) {
        read_repeated(start, size, &buffer_[done]);
      } else {
        read_run(start + column, size, &buffer_[done]);
      }
      done += size;
      if (done == count) return buffer_.data();
      ++row;
      if (--rows_before_carry > 0) {
        start += layout_.strides.back();
      } else {
        start = layout_.locate(row, rows_);
        rows_before_carry = rows_.back();
      }
    }
  }

 private:
  bool is_native() const { return tensor_->type() == native_type<T>; }

  void read_run(int64_t first, int64_t count, T* values) const {
    if (is_native()) {
      std::copy_n(tensor_->data<T>() + first, count, values);
    } else if constexpr (Wide<T>) {
      load(*tensor_, first, count, values);
    }
  }

  void read_repeated(int64_t index, int64_t count, T* values) const {
    T value{};
    read_run(index, 1, &value);
    std::fill_n(values, count, value);
  }

  Block<T> buffer_;
  const Tensor* tensor_ = nullptr;
  Shape rows_;  ///< The collapsed axes but the last.
  Layout layout_;
  int64_t length_ = 0;    ///< Of the last collapsed axis.
  bool repeats_ = false;  ///< Whether that axis repeats one element.
};

}  // namespace opref::reference
