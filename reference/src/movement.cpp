#include "opref/reference/movement.h"

#include "src/copier.h"

namespace opref::reference {

void copy(const Tensor& x, Tensor& out) { copy_box({x.size()}, x, {0, {1}}, out, {0, {1}}); }

Tensor copied(const Tensor& x) {
  Tensor result(x.type(), x.shape());
  copy(x, result);
  return result;
}

void concat(std::span<const Tensor> parts, size_t axis, Tensor& out) {
  Layout place = dense_layout(out.shape());
  for (const Tensor& part : parts) {
    copy_box(part.shape(), part, dense_layout(part.shape()), out, place);
    place.offset += part.shape()[axis] * place.strides[axis];
  }
}

void split(const Tensor& x, size_t axis, std::span<Tensor> parts) {
  Layout place = dense_layout(x.shape());
  for (Tensor& part : parts) {
    copy_box(part.shape(), x, place, part, dense_layout(part.shape()));
    place.offset += part.shape()[axis] * place.strides[axis];
  }
}

void broadcast(const Tensor& x, Tensor& out) {
  copy_box(out.shape(), x, broadcast_layout(x.shape(), out.shape()), out,
           dense_layout(out.shape()));
}

}  // namespace opref::reference
