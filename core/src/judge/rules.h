#pragma once

#include <cstdint>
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
  std::string_view rule;       ///< What holds of a valid answer.
  bool is_convention = false;  ///< Whether the rule is only opref's.
};

/// How a small change in an op's inputs can make a large one in its float results.
enum class Jumps : uint8_t {
  never,
  as_decision,  ///< It is element-wise, and jumps as its first input moves.
  as_count,     ///< A rounding tips a comparison, which moves an element to another count.
  by_choice,    ///< It has several valid answers, as among equal values or colliding updates.
};

/// How a sum or mean departs from adding `terms()` terms in one run.
struct Summation {
  /// The number of terms of each element, if they are running sums.
  Tensor counts;
  /// The op that only adds the terms, if this one subtracts or scales some.
  std::optional<Op> plain;
  /// The number of intermediate results that a plugin may store.
  double stored_steps = 0;
};

/// One op's rules. Each is optional.
struct Rules {
  /// @name What kind of op it is
  /// @{
  Jumps jumps = Jumps::never;
  /// Whether each partial result may be kept in the output, and so be rounded as that is stored.
  bool works_in_place = false;
  /// Whether integer results must saturate, so that an overflow is no open edge.
  bool saturates = false;
  /// Whether the screen runs the steps of `model`. Otherwise it only rounds a composite's results.
  bool is_screened_in_steps = false;
  Summation (*summation)(const Application& op) = nullptr;
  /// @}

  /// @name Other ways to bound it than by its class; at most one
  /// @{

  /// For an op that only stands for others: the op that makes an output of type `result` from the
  /// input at the same position. The judge sees nothing but these, and no other rule applies.
  Op (*lowered)(ElementType result) = nullptr;

  /// A composite's textbook steps, on real inputs of its compute type. The steps from `carry` on
  /// then apply only to other inputs.
  Balls (*model)(const Formula& step, BallSpan in) = nullptr;

  /// Gives all results their whole radii, in the place of `carry` and `own_error`, and on exact
  /// inputs too. Returns what `carry` would.
  bool (*bound)(const Application& op, Latitude latitude, Balls& out) = nullptr;
  /// @}

  /// @name The steps of bounding it, in their order
  /// @{

  /// Replaces each input element for which the op has no specified result by a harmless one that
  /// may be anything. Inference has not yet checked the inputs.
  void (*open_inputs)(const Op& op, Balls& in) = nullptr;

  /// How far a decision's own arithmetic may move its first input, for each element of the result.
  Tensor (*argument_error)(const Application& op) = nullptr;

  /// Takes the place of `carry_by_class`, if an input has a radius.
  bool (*carry)(const Application& op, Balls& out) = nullptr;

  /// The error that the op may make in its first result, if a float, in the place of its class's.
  Tensor (*own_error)(const Application& op, const Ball& result) = nullptr;

  /// Widens or frees the results where the page says "unspecified".
  void (*open_unspecified)(const Application& op, Balls& out) = nullptr;

  /// Likewise where it says "convention".
  void (*open_conventions)(const Application& op, Balls& out) = nullptr;
  /// @}

  /// The deviation of the screen's noise in the first result, in the place of its class's.
  Tensor (*noise)(const Application& op, const Ball& result) = nullptr;

  /// @name Tests of a plugin's outputs as a whole
  /// `out` has a place for each of the op's outputs, and no tensor where the model gives none.
  /// @{

  /// For the op alone, once its outputs have failed. They have the right types, but any shapes.
  Reading (*reading)(const Op& op, Inputs in, Inputs out) = nullptr;

  /// For an op with several valid answers, which its radii only enclose: holds the outputs, which
  /// have the right shapes, to each other. It applies wherever the model gives one of them.
  std::optional<Objection> (*check)(const Application& op, Inputs out) = nullptr;
  /// @}
};

/// Rules by name. "Gather" stands for each version that has no entry such as "Gather-8".
using RuleTable = std::vector<std::pair<std::string_view, Rules>>;

/// The table of each file in `rules/`.
std::vector<RuleTable> rule_tables();

const Rules& rules_for(const Op& op);

Summation summation_of(const Application& op);

}  // namespace opref::judge
