#include "src/layout.h"

#include <algorithm>

namespace opref::reference {

int64_t Layout::locate(int64_t index, const Shape& box) const {
  int64_t position = offset;
  for (size_t axis = box.size(); axis-- > 0 && index != 0;) {
    position += index % box[axis] * strides[axis];
    index /= box[axis];
  }
  return position;
}

Layout dense_layout(const Shape& shape) {
  Layout layout{.strides = std::vector<int64_t>(shape.size())};
  int64_t stride = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    layout.strides[axis] = stride;
    stride *= shape[axis];
  }
  return layout;
}

Layout broadcast_layout(const Shape& shape, const Shape& target) {
  Layout layout = dense_layout(shape);
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) layout.strides[axis] = 0;
  }
  layout.strides.insert(layout.strides.begin(), target.size() - shape.size(), 0);
  return layout;
}

void collapse(Shape& box, std::initializer_list<Layout*> layouts) {
  size_t kept = 0;
  for (size_t axis = 0; axis < box.size(); ++axis) {
    const int64_t extent = box[axis];
    if (extent == 1) continue;
    const bool joins = kept > 0 && std::ranges::all_of(layouts, [&](const Layout* layout) {
                         return layout->strides[kept - 1] == layout->strides[axis] * extent;
                       });
    if (joins) {
      box[kept - 1] *= extent;
    } else {
      box[kept++] = extent;
    }
    for (Layout* layout : layouts) layout->strides[kept - 1] = layout->strides[axis];
  }
  box.resize(kept);
  if (kept == 0) box.push_back(1);
  for (Layout* layout : layouts) layout->strides.resize(box.size(), 0);
}

}  // namespace opref::reference
