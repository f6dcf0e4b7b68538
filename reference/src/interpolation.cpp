#include "opref/reference/interpolation.h"

#include <algorithm>
#include <optional>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "src/axis_filter.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/integer_rounder.h"
#include "src/taps.h"

namespace opref::reference {
namespace {

/// The doubles of a band to aim at, and the rows that repay reading those beside it twice.
constexpr int64_t band_size = 8192;
constexpr int64_t least_band_rows = 16;

bool changes(const ResizedAxis& axis) { return axis.is_resized() || axis.padded != axis.extent; }

/// For each output position, the flat offset of the slice that it copies, or `zero_run`.
std::vector<int64_t> nearest_starts(const Interpolation& how, const ResizedAxis& axis,
                                    int64_t stride) {
  std::vector<int64_t> starts = nearest_pixels(how, axis);
  for (int64_t& start : starts) {
    const int64_t pixel = start - axis.pad_begin;
    start = pixel >= 0 && pixel < axis.extent ? pixel * stride : zero_run;
  }
  return starts;
}

/// Copies pixels. A *row* is the last axis that changes, with all that follow it.
void copy_nearest(const Tensor& data, const Interpolation& how, std::span<const size_t> changed,
                  Tensor& out) {
  const size_t last = changed.back();
  const int64_t run = data.extent(last + 1, data.rank());
  const std::vector<int64_t> columns = nearest_starts(how, how.axes[last], run);
  std::vector<int64_t> rows{0};
  for (size_t axis = changed.front(); axis < last; ++axis) {
    const auto starts = nearest_starts(how, how.axes[axis], data.extent(axis + 1, data.rank()));
    std::vector<int64_t> longer;
    for (const int64_t row : rows) {
      for (const int64_t start : starts) {
        longer.push_back(row == zero_run || start == zero_run ? zero_run : row + start);
      }
    }
    rows = std::move(longer);
  }

  const int64_t plane = data.extent(changed.front(), data.rank());
  const int64_t length = std::ssize(columns) * run;
  const auto copy_rows = [&](int64_t begin, int64_t end) {
    int64_t previous = zero_run;
    for (int64_t i = begin; i < end; ++i) {
      const int64_t row = rows[i % std::ssize(rows)];
      const int64_t start = row == zero_run ? zero_run : i / std::ssize(rows) * plane + row;
      if (start == zero_run) {
        copy_runs(data, 0, std::array{zero_run}, length, out, i * length);
      } else if (start == previous && !is_packed(out.type())) {
        copy_runs(out, 0, std::array{(i - 1) * length}, length, out, i * length);
      } else {
        copy_runs(data, start, columns, run, out, i * length);
      }
      previous = start;
    }
  };
  parallel_for(out.size() / length, 10 + 0.4 * static_cast<double>(length), copy_rows);
}

/// The taps of all output positions of an axis, one after the other.
template <class Number>
struct TapList {
  TapList(const Interpolation& how, const ResizedAxis& axis) {
    const AxisFilter filter(how, axis);
    std::vector<Tap<Number>> found;
    for (int64_t position = 0; position < axis.size; ++position) {
      filter.find_taps(position, found);
      taps.insert(taps.end(), found.begin(), found.end());
      ends.push_back(taps.size());
      most = std::max(most, std::ssize(found));
    }
  }

  std::span<const Tap<Number>> operator[](int64_t position) const {
    return std::span(taps).first(ends[position + 1]).subspan(ends[position]);
  }

  std::vector<Tap<Number>> taps;
  std::vector<size_t> ends{0};
  int64_t most = 1;
};

double to_double(double weight) { return weight; }
double to_double(const Rational& weight) { return weight.get_d(); }

/// The resize of one axis, whose slices have `length` values when its turn comes.
class Pass {
 public:
  template <class Number>
  Pass(size_t axis, const TapList<Number>& list, int64_t length)
      : axis_(axis),
        length_(length),
        lanes_(length < simd::least_blended_row ? length : 1),
        table_(list.most, (std::ssize(list.ends) - 1) * lanes_) {
    // A tap without weight reads where its neighbour does, so that it adds no rows to a band.
    int64_t pixel = list.taps.empty() ? 0 : list.taps[0].pixel;
    for (int64_t position = 0; position * lanes_ < table_.count; ++position) {
      const auto taps = list[position];
      for (int64_t t = 0; t < table_.taps; ++t) {
        const bool exists = t < std::ssize(taps);
        pixel = exists ? taps[t].pixel : pixel;
        const double weight = exists ? to_double(taps[t].weight) : 0;
        for (int64_t lane = 0; lane < lanes_; ++lane) {
          table_.set(position * lanes_ + lane, t, pixel * lanes_ + lane, weight);
        }
      }
    }
  }

  size_t axis() const { return axis_; }
  int64_t length() const { return length_; }

  /// The slices from the first to the last that some output positions read.
  Progression sources(Progression positions) const {
    int64_t least = table_.sources[positions.first * lanes_];
    int64_t most = least;
    for (int64_t t = 0; t < table_.taps; ++t) {
      const auto [low, high] = std::ranges::minmax(
          std::span(table_.sources)
              .subspan(t * table_.count + positions.first * lanes_, positions.count * lanes_));
      least = std::min(least, low);
      most = std::max(most, high);
    }
    return {least / lanes_, 1, most / lanes_ - least / lanes_ + 1};
  }

  /// Makes the slices `to` from the slices `from`, for each of `repeats` consecutive sets.
  void apply(const double* values, Progression from, Progression to, int64_t repeats,
             double* results) const {
    const simd::TapLoops& loops = simd::tap_loops();
    const simd::Taps taps = table_.from(to.first * lanes_, from.first * lanes_);
    for (int64_t i = 0; i < repeats; ++i) {
      if (lanes_ == length_) {
        loops.blend_values(values, taps, nullptr, to.count * length_, results);
      } else {
        loops.blend_rows(values, taps, length_, to.count, results);
      }
      values += from.count * length_;
      results += to.count * length_;
    }
  }

 private:
  size_t axis_;
  int64_t length_;
  int64_t lanes_;  ///< Short slices have an entry of the table for each of their values.
  TapTable table_;
};

/// Resizes one axis after the other, in bands of the first axis that changes. All that lies before
/// that axis numbers the *planes*.
class Resizer {
 public:
  Resizer(const Tensor& data, const Interpolation& how, std::span<const size_t> changed,
          Tensor& out)
      : data_(&data), out_(&out), lead_(changed.front()) {
    // Shrinking first keeps the steps small. The last axis costs most, so it gets the fewest rows.
    std::vector<size_t> order;
    const auto shrinks = [&](size_t axis) { return out.shape()[axis] < data.shape()[axis]; };
    std::ranges::copy_if(changed, std::back_inserter(order), shrinks);
    for (size_t i = changed.size(); i-- > 0;) {
      if (!shrinks(changed[i])) order.push_back(changed[i]);
    }

    Shape shape = data.shape();
    exact_.resize(data.rank());
    for (const size_t axis : order) {
      const int64_t length = element_count(std::span(shape).subspan(axis + 1));
      if (is_integer(out.type())) {
        passes_.emplace_back(axis, exact_[axis].emplace(how, how.axes[axis]), length);
      } else {
        passes_.emplace_back(axis, TapList<double>(how, how.axes[axis]), length);
      }
      shape[axis] = out.shape()[axis];
    }
    if (is_integer(out.type())) rounder_ = integer_rounder();
  }

  void run() const {
    const int64_t planes = out_->extent(0, lead_);
    const int64_t rows = out_->shape()[lead_];
    const int64_t plane_size = std::max(data_->size(), out_->size()) / planes;
    const int64_t band_rows =
        std::min(rows, std::max(band_size / ceil_div(plane_size, rows), least_band_rows));
    const int64_t bands = ceil_div(rows, band_rows);
    const int64_t batch = bands > 1 ? 1 : std::clamp<int64_t>(band_size / plane_size, 1, planes);
    const auto resize_bands = [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task) {
        const int64_t plane = task / bands * batch;
        const int64_t row = task % bands * band_rows;
        resize(plane, std::min(batch, planes - plane), {row, 1, std::min(band_rows, rows - row)});
      }
    };
    parallel_for(ceil_div(planes, batch) * bands,
                 static_cast<double>(batch * plane_size) / static_cast<double>(bands),
                 resize_bands);
  }

 private:
  /// Several planes come only with all their rows.
  void resize(int64_t plane, int64_t planes, Progression rows) const {
    const Progression source_rows =
        planes > 1 ? Progression{0, 1, data_->shape()[lead_]}
                   : std::ranges::find(passes_, lead_, &Pass::axis)->sources(rows);
    const int64_t source_row = data_->extent(lead_ + 1, data_->rank());
    const int64_t row = out_->extent(lead_ + 1, out_->rank());
    int64_t size = planes * source_rows.count * source_row;
    Scratch<double> values(size);
    load(*data_, (plane * data_->shape()[lead_] + source_rows.first) * source_row, size,
         values.data());

    for (const Pass& pass : passes_) {
      const size_t axis = pass.axis();
      const auto from = axis == lead_ ? source_rows : Progression{0, 1, data_->shape()[axis]};
      const auto to = axis == lead_ ? rows : Progression{0, 1, out_->shape()[axis]};
      const int64_t lines = size / from.count;
      size = lines * to.count;
      Scratch<double> results(size);
      pass.apply(values.data(), from, to, lines / pass.length(), results.data());
      std::swap(values, results);
    }

    const int64_t first = (plane * out_->shape()[lead_] + rows.first) * row;
    if (!rounder_) return store(values.data(), size, *out_, first);
    rounder_->store(values.data(), size, *out_, first, [&](int64_t index) {
      return exact_sum(coordinates(index, out_->shape()), 0, 0);
    });
  }

  IntegerRounder integer_rounder() const {
    double gain = 1;
    double denominator = 1;
    int64_t roundings = 0;
    for (const std::optional<TapList<Rational>>& list : exact_) {
      if (!list) continue;
      double most_gain = 0;
      double most_denominator = 1;
      for (int64_t position = 0; position + 1 < std::ssize(list->ends); ++position) {
        double sum = 0;
        mpz_class common = 1;
        for (const Tap<Rational>& tap : (*list)[position]) {
          sum += std::abs(tap.weight.get_d());
          common = lcm(common, tap.weight.get_den());
        }
        most_gain = std::max(most_gain, sum);
        most_denominator = std::max(most_denominator, common.get_d());
      }
      gain *= most_gain;
      denominator *= most_denominator;
      roundings += list->most + 2;
    }
    return {*data_, gain, denominator, roundings};
  }

  /// The result at a position, over the axes from `axis` on, of slice `slice` of those before.
  Rational exact_sum(const Shape& position, size_t axis, int64_t slice) const {
    if (axis == position.size()) return exact_element(*data_, slice);
    const int64_t start = slice * data_->shape()[axis];
    const std::optional<TapList<Rational>>& list = exact_[axis];
    if (!list) return exact_sum(position, axis + 1, start + position[axis]);
    Rational sum;
    for (const Tap<Rational>& tap : (*list)[position[axis]]) {
      sum += tap.weight * exact_sum(position, axis + 1, start + tap.pixel);
    }
    return sum;
  }

  const Tensor* data_;
  Tensor* out_;
  size_t lead_;
  std::vector<Pass> passes_;
  std::vector<std::optional<TapList<Rational>>> exact_;  ///< By axis, for integers.
  std::optional<IntegerRounder> rounder_;
};

}  // namespace

void interpolate(const Tensor& data, const Interpolation& how, Tensor& out) {
  if (out.size() == 0) return;
  if (data.size() == 0) return broadcast(make_tensor(out.type(), {}, {0.0}), out);
  std::vector<size_t> changed;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    if (changes(how.axes[axis])) changed.push_back(axis);
  }
  if (changed.empty()) return copy(data, out);
  if (how.filter == Filter::nearest) return copy_nearest(data, how, changed, out);
  Resizer(data, how, changed, out).run();
}

}  // namespace opref::reference
