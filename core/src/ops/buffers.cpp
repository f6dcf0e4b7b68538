#include "src/ops/buffers.h"

#include <algorithm>
#include <functional>

#include "opref/reference/movement.h"

namespace opref {
namespace {

bool overlap(const Tensor& a, const Tensor& b) {
  const std::less before;
  return a.size() > 0 && b.size() > 0 && before(a.data(), b.data() + b.byte_size()) &&
         before(b.data(), a.data() + a.byte_size());
}

/// As in a new tensor, the bits after the last packed element are zero.
void clear_padding(Tensor& tensor) {
  if (is_packed(tensor.type()) && tensor.size() > 0) {
    tensor.data()[tensor.byte_size() - 1] = std::byte{0};
  }
}

}  // namespace

Tensors prepared_buffers(Inputs in, const Types& types, std::span<Tensor> buffers) {
  if (buffers.size() != types.size()) {
    throw Error("it has {} outputs, not {}", types.size(), buffers.size());
  }
  Tensors prepared(buffers.size());
  for (size_t i = 0; i < buffers.size(); ++i) {
    const Tensor& buffer = buffers[i];
    // An empty result needs no memory, and may be one whose shape the data decides.
    const bool is_static = types[i].shape.is_static() && types[i].shape.size() != 0;
    if (is_static ? type_of(buffer) != types[i] : buffer.type() != types[i].element) {
      throw Error("output {} is {}, but its tensor is {}", i, types[i], type_of(buffer));
    }
    const auto overlaps = [&](const Tensor& other) { return overlap(buffer, other); };
    if (std::ranges::any_of(in, overlaps) || std::ranges::any_of(buffers.first(i), overlaps)) {
      throw Error("the tensor of output {} overlaps an input or another output", i);
    }
    if (is_static) prepared[i] = buffer;
  }
  std::ranges::for_each(prepared, clear_padding);
  return prepared;
}

void deliver(const Tensors& results, std::span<Tensor> buffers) {
  for (size_t i = 0; i < buffers.size(); ++i) {
    const Tensor& result = results[i];
    Tensor& buffer = buffers[i];
    if (result.size() > buffer.size()) {
      throw Error("output {} is {}, but its tensor has {} elements", i, type_of(result),
                  buffer.size());
    }
    if (result.shape() != buffer.shape()) {
      buffer =
          Tensor(buffer.type(), result.shape(), buffer.data(), std::make_shared<Tensor>(buffer));
    }
    if (result.data() == buffer.data()) continue;
    clear_padding(buffer);
    reference::copy(result, buffer);
  }
}

}  // namespace opref
