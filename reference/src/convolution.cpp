#include "opref/reference/convolution.h"

#include "src/product.h"
#include "src/unfold.h"

namespace opref::reference {

void convolution(const Tensor& data, const Tensor& filters, int64_t groups, const Window& window,
                 Tensor& out) {
  if (out.size() == 0) return;
  const Shape positions(out.shape().begin() + 2, out.shape().end());
  const int64_t plane = element_count(positions);
  const int64_t group_filters = out.shape()[1] / groups;
  const double cost = 0.1 + static_cast<double>(group_filters) / 40;

  for_each_band(data, groups, window, positions, 0, cost, [&](const Band& band) {
    const int64_t terms = std::ssize(band.term_offsets);
    for (int64_t g = 0; g < band.groups; ++g) {
      const int64_t filter = (band.first_group + g) * group_filters;
      multiply({.left = {&filters, filter * terms, group_filters, terms, 1},
                .right = {band.values, band.offset + g * band.group_stride, band.positions, 1, 0,
                          band.term_offsets.data()},
                .terms = terms,
                .out = &out,
                .offset = (band.image * out.shape()[1] + filter) * plane + band.first_position,
                .row_stride = plane});
    }
  });
}

}  // namespace opref::reference
