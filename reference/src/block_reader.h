#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <vector>

#include "opref/reference/codec.h"
#include "simd/loops.h"
#include "src/blocks.h"
#include "src/layout.h"
#include "src/packing.h"

namespace opref::reference {

/// The element type whose memory is an array of `T`.
template <Wide T>
inline constexpr ElementType native_type = ElementType::u64;
template <>
inline constexpr ElementType native_type<int64_t> = ElementType::i64;
template <>
inline constexpr ElementType native_type<double> = ElementType::f64;

/// Whether blocks of `T` are the memory of a tensor of that type, with no conversion.
template <class T>
constexpr bool is_stored_as(ElementType type) {
  if constexpr (Wide<T>) {
    return type == native_type<T>;
  } else {
    return !is_packed(type);
  }
}

/// Reads a tensor as if it were broadcast to a shape, a block at a time. A wide `T` gets the
/// values. Any other has the size of an element and gets its bits, or a packed type's code.
template <class T>
class BlockReader {
 public:
  /// `size` is the number of elements of `shape`, and is not 0.
  void open(const Tensor& tensor, const Shape& shape, int64_t size) {
    tensor_ = &tensor;
    length_ = size;
    if (tensor.size() == size) return;
    if (tensor.size() == 1) {
      step_ = 0;
      return prepare_period(1, size);
    }
    rows_ = shape;
    layout_ = broadcast_layout(tensor.shape(), shape);
    collapse(rows_, {&layout_});
    const int64_t period = layout_.strides.front() == 0 ? size / rows_.front() : size;
    length_ = take_last_axis();
    if (length_ < short_row) join_rows();
    if (period <= block_size) prepare_period(period, size);
  }

  /// At most `block_size` elements from flat index `first` on, valid until the next read.
  const T* read(int64_t first, int64_t count) {
    if (period_ != 0) return &buffer_[first % period_];
    const int64_t row = first / length_;
    const int64_t column = first % length_;
    const bool in_one_row = offsets_.empty() && column + count <= length_;
    if (in_one_row && step_ == 1) {
      return run(layout_.locate(row, rows_) + column, count, buffer_.data());
    }
    // Later blocks of a row that repeats one element find it still there.
    if (!in_one_row || row != repeated_row_) fill_buffer(first, count);
    repeated_row_ = in_one_row && count == block_size ? row : -1;
    return buffer_.data();
  }

 private:
  /// Below this length, a row costs more to start than to gather element by element.
  static constexpr int64_t short_row = 16;
  static constexpr int64_t joined_row = 256;
  using DoubleBlock = std::array<T, 2 * block_size>;

  /// Returns the axis's extent, and leaves its stride in `step_`.
  int64_t take_last_axis() {
    const int64_t extent = rows_.back();
    step_ = layout_.strides.back();
    rows_.pop_back();
    layout_.strides.pop_back();
    return extent;
  }

  /// Makes one row of several axes: a series of groups, `step_` apart, that `offsets_` describes.
  void join_rows() {
    for (int64_t i = 0; i < length_; ++i) offsets_.push_back(i * step_);
    while (length_ < joined_row && !rows_.empty()) {
      group_ = length_;
      length_ *= take_last_axis();
      offsets_.resize(std::min(length_, group_ + block_size));
      for (int64_t i = group_; i < std::ssize(offsets_); ++i) {
        offsets_[i] = offsets_[i - group_] + step_;
      }
    }
  }

  /// Repeats the first `period` elements until the buffer holds every block that can be read.
  void prepare_period(int64_t period, int64_t size) {
    fill_buffer(0, period);
    const int64_t total = std::min(size, period - 1 + block_size);
    for (int64_t done = period; done < total; done *= 2) {
      std::copy_n(buffer_.data(), std::min(done, total - done), &buffer_[done]);
    }
    period_ = period;
  }

  void fill_buffer(int64_t first, int64_t count) {
    int64_t row = first / length_;
    int64_t start = layout_.locate(row, rows_);
    int64_t rows_before_carry = rows_.empty() ? 1 : rows_.back() - row % rows_.back();
    for (int64_t done = 0, column = first % length_;; column = 0) {
      const int64_t size = std::min(length_ - column, count - done);
      read_row(start, column, size, &buffer_[done]);
      done += size;
      if (done == count) return;
      ++row;
      if (--rows_before_carry > 0) {
        start += layout_.strides.back();
      } else {
        start = layout_.locate(row, rows_);
        rows_before_carry = rows_.back();
      }
    }
  }

  /// Reads part of the row whose first element is the tensor's `start`.
  void read_row(int64_t start, int64_t column, int64_t count, T* values) const {
    if (!offsets_.empty()) return gather_row(start, column, count, values);
    if (step_ == 0) {
      std::array<T, 8 / sizeof(T)> word;
      word.fill(*run(start, 1, values));
      // The buffer has room to overshoot, which spares the loop a tail.
      fill_(std::bit_cast<uint64_t>(word), count * sizeof(T), values);
    } else if (const T* source = run(start + column, count, values); source != values) {
      std::copy_n(source, count, values);
    }
  }

  void gather_row(int64_t start, int64_t column, int64_t count, T* __restrict values) const {
    const int64_t phase = column % group_;
    const int64_t reach = (phase + count - 1) / group_ * step_ + offsets_[group_ - 1] + 1;
    DoubleBlock converted;
    const T* source = run(start + column / group_ * step_, reach, converted.data());
    const int64_t* offsets = &offsets_[phase];
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; ++i) values[i] = source[offsets[i]];
  }

  /// Consecutive elements of the tensor: its own memory if that will do, or else `room`.
  const T* run(int64_t first, int64_t count, T* room) const {
    if (is_stored_as<T>(tensor_->type())) return tensor_->data<T>() + first;
    if constexpr (Wide<T>) load(*tensor_, first, count, room);
    if constexpr (std::same_as<T, uint8_t>) unpack(*tensor_, first, count, room);
    return room;
  }

  alignas(64) DoubleBlock buffer_;
  decltype(simd::BasicLoops::fill) fill_ = simd::basic_loops().fill;
  const Tensor* tensor_ = nullptr;
  Shape rows_;  ///< The collapsed axes outside a row.
  Layout layout_;
  int64_t length_ = 0;            ///< Of a row.
  int64_t group_ = 1;             ///< Elements in each group of a row.
  int64_t step_ = 1;              ///< From one group to the next, in the tensor.
  std::vector<int64_t> offsets_;  ///< Of a joined row's first elements, in the tensor.
  int64_t period_ = 0;            ///< Non-zero if the buffer is filled once and for all.
  int64_t repeated_row_ = -1;     ///< The row whose one element fills the buffer, if any.
};

}  // namespace opref::reference
