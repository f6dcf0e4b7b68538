#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace opref {

/// From best to worst.
enum class Outcome : uint8_t {
  pass,          ///< Every element is within its bound.
  differs,       ///< The plugin departs only from conventions, where OpenVINO's spec is silent.
  inconclusive,  ///< Nothing is proven wrong, but a wrong result would not have shown.
  fail,          ///< An element, a type or a shape is wrong.
};

/// Such as "pass".
std::string_view to_string(Outcome outcome);

/// The element that a verdict rests on most.
struct Finding {
  std::string output;    ///< The output's name.
  std::string position;  ///< Such as "[0,3]".
  std::string node;      ///< The last node that computed it.
  std::string inputs;    ///< What that node read for it.
  std::string expected;  ///< The reference's value.
  std::string actual;    ///< The plugin's value.
  double ulps = 0;  ///< The error, in the output type's units in the last place; 0 for integers, or
                    ///< if it exceeds the value.
  double bound = 0;  ///< The absolute error that was allowed.
  std::string rule;  ///< Where that bound comes from.
};

/// What the judge says of one run of a model.
struct Verdict {
  Outcome outcome = Outcome::pass;  ///< The conclusion.
  std::string reason;               ///< One sentence.

  /// Every output element is compared or unspecified; the other counts are among the compared.
  /// @{
  int64_t compared = 0;
  int64_t unspecified = 0;
  int64_t differing = 0;
  int64_t failing = 0;
  /// @}

  /// The largest share of its bound that an element used, if bounds were applied.
  std::optional<double> budget;
  /// A lone sum's errors over those of honest rounding; above 1 is too much on random data.
  std::optional<double> aggregate;
  /// The errors over those of simulated rounding, if the screen ran; above 3 fails.
  std::optional<double> screen;

  /// The length of `histogram`.
  static constexpr size_t histogram_bins = 13;
  /// If bounds were applied, the float elements that are correctly rounded, that are off by up to
  /// 1, 2, 4, ..., 1024 ULPs of the type they may be stored in, and that are off by more.
  std::array<int64_t, histogram_bins> histogram{};

  std::optional<Finding> worst;  ///< The element that matters most, if one does.

  /// True for `pass` and `differs`.
  bool passed() const { return outcome <= Outcome::differs; }
};

/// The outcome, its reason and the worst element, on one or more lines.
std::string to_string(const Verdict& verdict);

}  // namespace opref
