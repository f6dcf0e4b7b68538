#include "opref/reference/convolution.h"

#include "opref/reference/convert.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/product.h"
#include "src/unfold.h"

namespace opref::reference {
namespace {

void correlate(const Tensor& data, const Tensor& filters, int64_t groups, const Window& window,
               double padding, Tensor& out) {
  if (out.size() == 0) return;
  const Shape positions(out.shape().begin() + 2, out.shape().end());
  const int64_t plane = element_count(positions);
  const int64_t group_filters = out.shape()[1] / groups;
  const double cost = 0.1 + static_cast<double>(group_filters) / 40;

  for_each_band(data, groups, window, positions, padding, cost, [&](const Band& band) {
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

double sign_of(double bit) { return bit > 0 ? 1 : -1; }

Tensor signs_of(const Tensor& bits) {
  Tensor signs(ElementType::i8, bits.shape());
  parallel_for(bits.size(), 1, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      Block<double> values;
      load(bits, first, count, values.data());
      std::transform(values.data(), values.data() + count, signs.data<int8_t>() + first,
                     [](double bit) { return static_cast<int8_t>(sign_of(bit)); });
    });
  });
  return signs;
}

}  // namespace

void convolution(const Tensor& data, const Tensor& filters, int64_t groups, const Window& window,
                 Tensor& out) {
  correlate(data, filters, groups, window, 0, out);
}

void binary_convolution(const Tensor& data, const Tensor& filters, const Window& window,
                        double padding, Tensor& out) {
  Tensor sums(ElementType::i64, out.shape());  // Integers need no rounding test.
  correlate(signs_of(data), signs_of(filters), 1, window, sign_of(padding), sums);
  convert(sums, out);
}

}  // namespace opref::reference
