#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "src/judge/edges.h"
#include "src/judge/formula.h"

/// @file
/// What the judge must know of an op beyond its accuracy class. Each file `rules/<family>.cpp`
/// defines `RuleTable <family>_rules()`, which the build finds by that name.

namespace opref::judge {

/// A convention that decides an op's whole result, such as its shape, rather than one element.
struct Reading {
  std::string_view convention;  ///< Empty if there is none.
  /// Whether the plugin's outputs are what the other reading gives. If not, nothing is known.
  bool explains = false;
};

/// One op's rules, in the order in which they apply. Each is optional.
struct Rules {
  /// Replaces each input element for which the op has no specified result by a harmless one that
  /// may be anything. Inference has not yet checked the inputs.
  void (*open_inputs)(const Op& op, Balls& in) = nullptr;

  /// A composite's textbook steps, on real inputs of its compute type. The next four rules then
  /// apply only to other inputs.
  Balls (*model)(const Formula& step, BallSpan in) = nullptr;

  /// Takes the place of `carry_by_class`.
  bool (*carry)(const Application& op, Balls& out) = nullptr;

  /// The error that the op may make in a float result, in the place of its class's.
  Tensor (*own_error)(const Application& op, const Ball& result) = nullptr;

  /// Widens or frees the results where the page says "unspecified".
  void (*open_unspecified)(const Application& op, Balls& out) = nullptr;

  /// Likewise where it says "convention".
  void (*open_conventions)(const Application& op, Balls& out) = nullptr;

  /// For the op alone, whose outputs `out` from a plugin have failed.
  Reading (*reading)(const Op& op, Inputs in, Inputs out) = nullptr;

  /// For a composite that is no sequence of other ops, in the place of `model`: gives results of
  /// any type their whole radii. Returns what `carry` would.
  bool (*bound)(const Application& op, Latitude latitude, Balls& out) = nullptr;

  /// With `bound`: the share of those radii that the screen takes as the deviation of its noise.
  double (*noise_share)(const Application& op) = nullptr;
};

/// Rules by name. "Gather" stands for each version that has no entry such as "Gather-8".
using RuleTable = std::vector<std::pair<std::string_view, Rules>>;

/// The table of each file in `rules/`.
std::vector<RuleTable> rule_tables();

const Rules& rules_for(const Op& op);

}  // namespace opref::judge
