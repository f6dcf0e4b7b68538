#pragma once

#include <optional>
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

/// An element that makes a plugin's outputs no valid answer, although it is within its radius.
struct Objection {
  size_t output;  ///< Among the op's.
  int64_t index;
  std::string_view rule;  ///< What holds of a valid answer.
};

/// One op's rules, in the order in which they apply. Each is optional.
struct Rules {
  /// For an op that only stands for others: the op that makes an output of type `result` from the
  /// input at the same position. The judge sees nothing but these, and no other rule applies.
  Op (*lowered)(ElementType result) = nullptr;

  /// Replaces each input element for which the op has no specified result by a harmless one that
  /// may be anything. Inference has not yet checked the inputs.
  void (*open_inputs)(const Op& op, Balls& in) = nullptr;

  /// A composite's textbook steps, on real inputs of its compute type. The next four rules then
  /// apply only to other inputs.
  Balls (*model)(const Formula& step, BallSpan in) = nullptr;

  /// Whether the op is a decision: on floats, it is element-wise and jumps as its first input
  /// moves.
  bool decides = false;

  /// How far a decision's own arithmetic may move that input, for each element of the result.
  Tensor (*argument_error)(const Application& op) = nullptr;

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

  /// For an op with several valid answers, which its radii only enclose: holds the plugin's outputs
  /// to each other. It applies wherever an output of the op is one of the model. `out` has the
  /// shapes of the op's results, and no tensor for an output that the model does not give.
  std::optional<Objection> (*check)(const Application& op, Inputs out) = nullptr;

  /// For a sum whose elements differ widely in their number of terms: that number, for each.
  Tensor (*term_counts)(const Application& op) = nullptr;

  /// Whether a float result jumps where a rounding tips a comparison, as a count does.
  bool counts = false;

  /// For a sum that subtracts or scales some of its terms: the op that only adds them.
  Op (*plain_sum)(const Op& op) = nullptr;

  /// Whether each partial result may be kept in the output, and so be rounded as that is stored.
  bool works_in_place = false;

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
