#include "opref/reference/movement.h"

#include "src/copier.h"

namespace opref::reference {
namespace {

struct Region {
  Shape box;
  Layout layout;
};

Region region_of(const Tensor& x, std::span<const Progression> positions) {
  Region region{.layout = dense_layout(x.shape())};
  for (size_t axis = 0; axis < positions.size(); ++axis) {
    const auto [first, step, count] = positions[axis];
    region.layout.offset += first * region.layout.strides[axis];
    if (count > 1) region.layout.strides[axis] *= step;  // A step that is never taken may be huge.
    region.box.push_back(count);
  }
  return region;
}

}  // namespace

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

void transpose(const Tensor& x, std::span<const int64_t> order, Tensor& out) {
  const Layout dense = dense_layout(x.shape());
  Layout source;
  for (const int64_t axis : order) source.strides.push_back(dense.strides[axis]);
  copy_box(out.shape(), x, source, out, dense_layout(out.shape()));
}

void slice(const Tensor& x, std::span<const Progression> positions, Tensor& out) {
  const auto [box, source] = region_of(x, positions);
  copy_box(box, x, source, out, dense_layout(box));
}

void slice_scatter(const Tensor& x, const Tensor& updates, std::span<const Progression> positions,
                   Tensor& out) {
  if (updates.size() < x.size()) copy(x, out);
  const auto [box, target] = region_of(out, positions);
  copy_box(box, updates, dense_layout(box), out, target);
}

void broadcast(const Tensor& x, Tensor& out) {
  copy_box(out.shape(), x, broadcast_layout(x.shape(), out.shape()), out,
           dense_layout(out.shape()));
}

}  // namespace opref::reference
