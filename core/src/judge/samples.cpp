#include "src/judge/samples.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "opref/reference/gather.h"
#include "src/judge/acceptance.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

constexpr double coordinate_roundings = 8;
constexpr double weight_roundings = 8;
/// With more pixels than this in reach, a copy may be anything between them.
constexpr size_t most_choices = 16;

/// The elements at flat indices, and zeros at those beyond the last.
Tensor picked(const Tensor& values, const Tensor& indices) {
  Tensor result(values.type(), indices.shape());
  reference::gather(values.reshaped({values.size()}), indices, 0, 0, reference::OutOfRange::zeros,
                    result);
  return result;
}

/// The op in f64, with other values for its first input.
Tensor resampled(const Application& op, const Tensor& image) {
  return op.with_data(
      [&](const Ball& ball, size_t index) { return index == 0 ? image : widened(ball.center); })[0];
}

/// The ball with, for each element, the choice that the plugin's value misses by least.
Ball nearest_of(const Balls& choices, const Tensor& actual) {
  const Ball given = exactly(actual);
  const Tensor values = widened(actual);
  const auto miss = [&](const Ball& choice, int64_t i) {
    if (same_element(choice.center, given.center, i)) return -unbounded;
    const double radius = doubles(choice.radius)[i];
    const double gap = distance(element<double>(choice.center, i), doubles(values)[i]);
    return std::isfinite(radius) ? gap - radius : -unbounded;
  };
  Ball result{given.type, Tensor(given.center.type(), given.shape()), filled(given.shape(), 0)};
  for (int64_t i = 0; i < actual.size(); ++i) {
    const Ball& best =
        *std::ranges::min_element(choices, {}, [&](const Ball& x) { return miss(x, i); });
    result.radius.data<double>()[i] = doubles(best.radius)[i];
    if (is_real(given.type)) {
      result.center.data<double>()[i] = doubles(best.center)[i];
    } else {
      const auto bits = element<uint64_t>(best.center, i);
      store(&bits, 1, result.center, i);
    }
  }
  return result;
}

/// Lets each element lie in one of the choices, which all have radii, and not between them.
void allow_only(Balls choices, Ball& out) {
  out.choose = std::bind_front(nearest_of, std::move(choices));
}

/// Lets the integers lie anywhere from `low` to `high`, and nowhere else.
void allow_integers(const Tensor& low, const Tensor& high, Ball& out) {
  const auto farthest = [](double y, double a, double b) {
    return std::isnan(a) ? anything : std::max({y - a, b - y, 0.0});
  };
  out.radius = map(farthest, widened(out.center), low, high);
  // Two balls with whole centers cover any run of integers.
  const Tensor radius = map([](double a, double b) { return std::floor((b - a) / 2); }, low, high);
  Balls halves;
  for (const Tensor& center : {map(std::plus{}, low, radius), map(std::minus{}, high, radius)}) {
    halves.push_back({out.type, reference::converted(center, out.type), radius});
  }
  allow_only(std::move(halves), out);
}

/// `error` bounds a plugin's results before it makes integers of them.
void bound_integers(const Application& op, Latitude latitude, const Tensor& error, Ball& out) {
  const Tensor exact = resampled(op, widened(op.in()[0].center));
  const auto lowest = static_cast<double>(lowest_integer(out.type));
  const auto highest = static_cast<double>(highest_integer(out.type));
  const auto end = [&](double sign) {
    const auto farthest = [&](double y, double radius) {
      const double edge = sign * y + radius;
      const double whole =
          latitude == Latitude::conventions ? std::ceil(edge) : std::floor(edge + 0.5);
      return std::clamp(sign * whole, lowest, highest);
    };
    return map(farthest, exact, error);
  };
  allow_integers(end(-1), end(1), out);
  if (latitude == Latitude::conventions) {
    free_where(out, outside_type(map([](double y) { return std::round(y); }, exact), out.type));
  }
}

/// Whether a step of a blend can leave the range of the type that holds it.
bool could_overflow(const Application& op, const Blend& blend, const Nearby& nearby) {
  const ElementType type = op.types()[0].element;
  if (is_float(type)) return 2 * blend.gain * nearby.size() > traits(op.compute_type()).largest;
  const double overshoot = (std::pow(blend.gain, 1 / blend.axes) - 1) / 2 *  // Of one pass.
                           (nearby.highest - nearby.lowest);
  return blend.has_passes &&
         (nearby.highest + overshoot > static_cast<double>(highest_integer(type)) ||
          nearby.lowest - overshoot < static_cast<double>(lowest_integer(type)));
}

}  // namespace

double sampling_roundoff(const Application& op) {
  return is_float(op.types()[0].element) ? op.roundoff() : unit_roundoff(ElementType::f32);
}

double coordinate_radius(const Application& op, double coordinate) {
  return coordinate_roundings * sampling_roundoff(op) * (std::abs(coordinate) + 1);
}

double step_roundoff(const Application& op) {
  const ElementType type = op.types()[0].element;
  if (!is_float(type)) return 0;
  const auto of = [](ElementType x) { return traits(x).bits == 16 ? unit_roundoff(x) : 0; };
  return std::max(of(type), of(op.profile().stored_as(type)));
}

Tensor share_of_bound(const Application& op, const Ball& result, double share) {
  Balls out{result};
  rules_for(op.op()).bound(op, Latitude::unspecified, out);
  return map([&](double radius) { return share * radius; }, out[0].radius_or_zeros());
}

Tensor sampling_noise(const Application& op, const Ball& result) {
  const bool copies = op.op().get<std::string>("mode") == "nearest";
  return share_of_bound(op, result, copies ? 1 : typical_sampling_error);
}

void Neighbourhood::start_at(int64_t slice) {
  pixels.assign(1, slice);
  drift = 0;
  doubt = 0;
}

void Neighbourhood::add_axis(const Reach& reach, int64_t extent) {
  drift += reach.drift;
  doubt += reach.doubt;
  const size_t slices = pixels.size();
  for (size_t i = 0; i < slices; ++i) {
    for (const int64_t pixel : reach.pixels) {
      const int64_t slice = pixels[i];
      pixels.push_back(slice == outside || pixel == outside ? outside : slice * extent + pixel);
    }
  }
  pixels.erase(pixels.begin(), pixels.begin() + static_cast<int64_t>(slices));
}

Nearby::Nearby(const Tensor& values, const Tensor& radii, const Neighbourhood& around)
    : doubt(around.doubt), drift(around.drift) {
  for (const int64_t pixel : around.pixels) {
    const double x = pixel == outside ? 0 : doubles(values)[pixel];
    const double radius = pixel == outside || !radii ? 0 : doubles(radii)[pixel];
    if (std::isnan(radius) || radius > doubt) doubt = radius;
    is_finite = is_finite && std::isfinite(x);
    if (!std::isfinite(x)) continue;
    lowest = std::min(lowest, x);
    highest = std::max(highest, x);
  }
}

double Nearby::error() const {
  if (!std::isfinite(doubt) || drift == 0) return doubt;
  return doubt + std::min(drift, 1.0) * std::max(highest - lowest, 0.0);
}

void bound_copies(const Application& op, Locator locate, Ball& out) {
  const Ball& data = op.in()[0];
  const Tensor values = widened(data.center);
  const Tensor copies = widened(out.center);
  Tensor radius = filled(out.shape(), 0);
  Neighbourhood around;
  size_t choices = 1;
  for (int64_t i = 0; i < radius.size(); ++i) {
    locate(i, around);
    const Nearby nearby(values, data.radius, around);
    const double y = doubles(copies)[i];
    const double gap =
        nearby.is_finite ? std::max(nearby.highest - y, y - nearby.lowest) : unbounded;
    radius.data<double>()[i] = nearby.doubt + (around.pixels.size() > 1 ? gap : 0);
    choices = std::max(choices, around.pixels.size());
  }
  if (std::ranges::any_of(doubles(radius), [](double x) { return x != 0; })) out.radius = radius;
  if (choices == 1 || choices > most_choices) return;

  Balls pixels;
  for (size_t k = 0; k < choices; ++k) {
    Tensor sources(ElementType::i64, out.shape());
    Tensor doubt = filled(out.shape(), 0);
    for (int64_t i = 0; i < sources.size(); ++i) {
      locate(i, around);
      const int64_t pixel = around.pixels[std::min(k, around.pixels.size() - 1)];
      sources.data<int64_t>()[i] = pixel == outside ? values.size() : pixel;
      doubt.data<double>()[i] = around.doubt;
    }
    pixels.push_back({out.type, picked(data.center, sources),
                      map(std::plus{}, doubt, picked(data.radius_or_zeros(), sources))});
  }
  allow_only(std::move(pixels), out);
}

void bound_blends(const Application& op, Latitude latitude, const Blend& blend, Locator locate,
                  Ball& out) {
  const bool is_whole = is_integer(out.type);
  const bool is_lenient = latitude == Latitude::conventions;
  const double rounding = (blend.terms + weight_roundings * blend.axes) * sampling_roundoff(op) +
                          2 * blend.axes * step_roundoff(op);
  double floor = is_lenient && blend.has_passes ? blend.gain * (blend.axes - 1) / 2 : 0;
  if (!is_whole) {
    const ElementType stored = op.profile().stored_as(out.type);
    floor = least_normal(op.compute_type()) +
            blend.axes * step_roundoff(op) * least_normal(stored) * blend.gain;
  }

  const Tensor values = widened(op.in()[0].center);
  const Tensor nan_shares = is_lenient ? resampled(op, nans_of(values)) : Tensor();
  Tensor error = filled(out.shape(), 0);
  Tensor open = filled(out.shape(), 0);
  Neighbourhood around;
  for (int64_t i = 0; i < error.size(); ++i) {
    locate(i, around);
    const Nearby nearby(values, op.in()[0].radius, around);
    error.data<double>()[i] = blend.gain * (nearby.error() + rounding * nearby.size()) + floor;
    bool is_open = std::isnan(nearby.doubt);
    if (is_lenient) {
      // A NaN is required only where no error in the coordinate takes its weight away.
      const bool must_be_nan = std::abs(doubles(nan_shares)[i]) > blend.gain * nearby.drift;
      is_open =
          is_open || (!must_be_nan && (!nearby.is_finite || could_overflow(op, blend, nearby)));
    }
    open.data<double>()[i] = is_open ? 1 : 0;
  }
  if (is_whole) {
    bound_integers(op, latitude, error, out);
  } else {
    widen_by(out, error);
  }
  free_where(out, open);
}

}  // namespace opref::judge
