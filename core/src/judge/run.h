#pragma once

#include <optional>

#include "opref/judge/judge.h"
#include "src/judge/ball.h"

namespace opref::judge {

/// One run of a model on a plugin, as the judge's methods see it.
struct Run {
  Run(const Model& model, Inputs inputs, Inputs outputs, const Profile& profile, Data data);

  const Model& model;
  Inputs inputs;
  Inputs outputs;
  const Profile& profile;
  Data data;

  Balls exact_inputs;
  Tensors reference;             ///< The result op by op; empty if an unspecified edge stops it.
  int64_t arithmetic_nodes = 0;  ///< In bodies too.
  int64_t sums = 0;
  int64_t composites = 0;
  /// Whether an op turns reals into booleans, integers or levels, other than by a choice.
  bool decides = false;
  bool narrows = false;  ///< Whether a Convert rounds one real type to another.

  /// Whether bounds would outgrow the values, so that the screen goes first.
  bool is_large() const;

  /// The first of the model's outputs that gives a value, if any does.
  std::optional<size_t> output_for(ValueId value) const;

  /// The plugin's tensor for each output of a node; none where the model does not give it.
  Tensors outputs_of(const Node& node) const;

  /// The node that computes an output.
  const Node& source(size_t output) const;

  /// Describes one output element, whose unrounded result is in `expected`.
  Finding finding(size_t output, int64_t index, const Ball& expected, double bound,
                  std::string rule) const;
};

/// Says that an output is not of the expected type and shape.
std::string describe_mismatch(const Run& run, size_t output, const TensorType& expected);

/// Judges each element by the bound that propagation gives it.
Verdict judge_by_bounds(const Run& run);

/// If the model is one sum, with that result, worsens the verdict where its errors are too large
/// taken together.
void judge_aggregate(const Run& run, const Ball& result, Verdict& verdict);

struct Allowance;

/// Worsens the verdict if the outputs of an op with several valid answers are none of them, even
/// under the `lenient` allowance, or only under that.
void judge_choices(const Run& run, const Allowance& strict, const Allowance& lenient,
                   Verdict& verdict);

/// What the bounds have said before the screen runs.
enum class Bounded : uint8_t {
  untried,
  accepted,  ///< Rounding could explain each element, so a few large errors prove nothing.
};

/// Judges the size of the errors by the screen. Gives nothing where the screen cannot say.
std::optional<Verdict> judge_by_screen(const Run& run, Bounded bounded);

}  // namespace opref::judge
