// Colour conversions.

#include <array>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"
#include "src/judge/rules/model_steps.h"

namespace opref::judge {
namespace {

using Weights = std::array<double, 3>;
using Channels = std::array<Ball, 3>;

/// The sum of weight * (channel - offset), plus `base`, clipped.
Ball mixed(const Formula& step, const Channels& channels, const Weights& weights,
           const Weights& offsets, double base) {
  Ball sum = step.number(base);
  for (size_t i = 0; i < channels.size(); ++i) {
    if (weights[i] == 0) continue;
    // A plugin may fold the offsets into one constant, and add the products in any order.
    const Ball weight = step.number(weights[i]);
    const Ball product = step("Multiply-1", {jittered(channels[i], 2), weight});
    const Ball offset = step("Multiply-1", {step.number(offsets[i]), weight});
    sum = step("Add-1", {sum, step("Subtract-1", {product, offset})});
  }
  return step("Clamp-1", {jittered(sum, 2)}, {{"min", 0.0}, {"max", 255.0}});
}

Ball joined(const Formula& step, Balls parts, int64_t axis) {
  return step("Concat-1", std::move(parts), {{"axis", axis}});
}

/// Each pixel's Y, U and V, as `[N, H, W, 1]`.
Channels yuv_of(const Formula& step, BallSpan in) {
  const Shape& given = in[0].shape();
  const int64_t height = in.size() == 1 ? given[1] / 3 * 2 : given[1];
  const int64_t width = given[2];
  const int64_t area = given[0] == 0 ? 0 : height * width;
  const Shape shape{given[0], height, width, 1};
  if (area == 0) return {reshaped(in[0], shape), reshaped(in[0], shape), reshaped(in[0], shape)};

  Balls planes;
  for (const Ball& x : in) planes.push_back(reshaped(x, {given[0], x.center.extent(1, 4)}));
  const Ball samples = joined(step, planes, 1);
  const auto picked = [&](const auto& place) {
    Integers places(area);
    for (int64_t i = 0; i < area; ++i) {
      places[i] = place(i, i / width / 2 * width / 2 + i % width / 2);
    }
    return reshaped(step("Gather-8", {samples, integers(places), integers({1})}), shape);
  };
  const bool is_nv12 = family(step.op()).starts_with("NV12");
  const auto chroma = [&](int64_t which) {
    return picked([&](int64_t /*pixel*/, int64_t block) {
      return area + (is_nv12 ? 2 * block + which : block + which * area / 4);
    });
  };
  return {picked([](int64_t pixel, int64_t /*block*/) { return pixel; }), chroma(0), chroma(1)};
}

Balls from_yuv(const Formula& step, BallSpan in) {
  const Channels yuv = yuv_of(step, in);
  const auto color = [&](double u, double v) {
    return mixed(step, yuv, {1.164, u, v}, {16, 128, 128}, 0);
  };
  Balls colors{color(0, 1.596), color(-0.391, -0.813), color(2.018, 0)};
  if (family(step.op()).ends_with("BGR")) std::swap(colors[0], colors[2]);
  return {joined(step, colors, 3)};
}

Balls to_nv12(const Formula& step, BallSpan in) {
  const auto channel = [&](int64_t i) {
    return step("Gather-8", {in[0], integers({i}), integers({3})});
  };
  Channels rgb{channel(0), channel(1), channel(2)};
  if (family(step.op()).starts_with("BGR")) std::swap(rgb[0], rgb[2]);
  const int64_t images = in[0].shape()[0];
  const int64_t down = in[0].shape()[1] / 2;
  const int64_t across = in[0].shape()[2] / 2;

  const Ball y = mixed(step, rgb, {0.257, 0.504, 0.098}, {}, 16);
  const Ball u = mixed(step, rgb, {-0.148, -0.291, 0.439}, {}, 128);
  const Ball v = mixed(step, rgb, {0.439, -0.368, -0.071}, {}, 128);
  const Ball blocks = reshaped(joined(step, {u, v}, 3), {images, down, 2, across, 2, 2});
  const Ball uv = step.reduce("ReduceMean-1", blocks, integers({2, 4}));
  if (!step.op().get<bool>("single_plane")) return {y, reshaped(uv, {images, down, across, 2})};
  return {joined(step, {y, reshaped(uv, {images, down, 2 * across, 1})}, 1)};
}

/// Doubt in a byte leaves open each result that reads it.
bool carry_bytes(const Application& op, Balls& out) {
  const auto reached = [&](bool (*holds)(double)) {
    return op.with_data([&](const Ball& ball, size_t /*index*/) {
      return map([&](double radius) { return holds(radius) ? anything : 0; },
                 ball.radius_or_zeros());
    });
  };
  const Tensors doubted = reached([](double radius) { return radius > 0; });
  const Tensors freed = reached(is_free);
  for (size_t i = 0; i < out.size(); ++i) {
    out[i].radius = map([](double y) { return std::isnan(y) ? unbounded : 0; }, doubted[i]);
    free_where(out[i], nans_of(freed[i]));
  }
  return true;
}

bool is_tie(double exact) { return exact - std::floor(exact) == 0.5; }

bool is_rounded_but_no_tie(double exact) { return 0 < exact && exact < 255 && !is_tie(exact); }

/// Lets a byte be off by one where its unrounded value `is_open`.
template <bool (*is_open)(double)>
void open_bytes(const Application& op, Balls& out) {
  const Tensors exact =
      op.with_data([](const Ball& ball, size_t /*index*/) { return widened(ball.center); });
  for (size_t i = 0; i < out.size(); ++i) widen_by(out[i], map(is_open, exact[i]));
}

constexpr Rules rules_with(Balls (*model)(const Formula&, BallSpan)) {
  return {.model = model,
          .carry = carry_bytes,
          .open_unspecified = open_bytes<is_tie>,
          .open_conventions = open_bytes<is_rounded_but_no_tie>};
}

}  // namespace

RuleTable colors_rules() {
  return {
      {"BGRtoNV12", rules_with(to_nv12)},  {"I420toBGR", rules_with(from_yuv)},
      {"I420toRGB", rules_with(from_yuv)}, {"NV12toBGR", rules_with(from_yuv)},
      {"NV12toRGB", rules_with(from_yuv)}, {"RGBtoNV12", rules_with(to_nv12)},
  };
}

}  // namespace opref::judge
