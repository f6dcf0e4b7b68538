#include "opref/ops/einsum.h"

#include <algorithm>
#include <map>

#include "opref/reference/einsum.h"
#include "opref/types/text.h"
#include "src/ops/define.h"

namespace opref::v7 {
namespace {

using reference::Labels;

constexpr std::string_view ellipsis = "...";
constexpr size_t absent = std::string::npos;
constexpr size_t most_operands = 256;

bool is_letter(char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z'); }

struct Subscript {
  std::string letters;
  size_t ellipsis_at = absent;  ///< The number of letters before the ellipsis.

  bool has_ellipsis() const { return ellipsis_at != absent; }

  /// A letter is its own label. The ellipsis gets `covered` negative ones, which end with -1.
  Labels labels(size_t covered) const {
    Labels result(letters.begin(), letters.end());
    for (size_t i = 1; has_ellipsis() && i <= covered; ++i) {
      result.insert(result.begin() + static_cast<int64_t>(ellipsis_at), -static_cast<int>(i));
    }
    return result;
  }
};

Subscript parse_subscript(std::string_view text) {
  Subscript subscript{std::string(text), text.find(ellipsis)};
  if (subscript.has_ellipsis()) subscript.letters.erase(subscript.ellipsis_at, ellipsis.size());
  require(std::ranges::all_of(subscript.letters, is_letter), "C1",
          "subscript {} holds more than letters and one ellipsis", quote(text));
  return subscript;
}

struct Equation {
  std::vector<Subscript> inputs;
  Subscript output;
};

Equation parse_equation(std::string text) {
  std::erase(text, ' ');
  const size_t arrow = text.find("->");
  const std::string left = text.substr(0, arrow) + ',';
  Equation equation;
  std::map<char, int64_t> uses;
  for (size_t first = 0; first < left.size(); first = left.find(',', first) + 1) {
    equation.inputs.push_back(parse_subscript(left.substr(first, left.find(',', first) - first)));
    for (const char letter : equation.inputs.back().letters) ++uses[letter];
  }
  if (arrow == absent) {
    equation.output.ellipsis_at = 0;
    for (const auto& [letter, count] : uses) {
      if (count == 1) equation.output.letters += letter;
    }
    return equation;
  }
  equation.output = parse_subscript(text.substr(arrow + 2));
  for (const char letter : equation.output.letters) {
    require(uses.erase(letter) == 1, "C2", "the output's label {} is repeated or in no input",
            letter);
  }
  return equation;
}

/// An equation applied to operands.
struct Binding {
  std::vector<Labels> inputs;
  Labels output;
  std::map<int, Dimension> extents;
  bool has_rank = true;

  bool is_summed(int label) const { return std::ranges::count(output, label) == 0; }
};

std::string label_name(int label) {
  return label < 0 ? std::string(ellipsis) : std::string(1, static_cast<char>(label));
}

void bind_extents(const Labels& labels, const PartialShape& shape, Binding& binding) {
  std::map<int, Dimension> own;
  for (size_t axis = 0; axis < labels.size(); ++axis) {
    Dimension& extent = own[labels[axis]];
    extent = require(intersect(extent, shape[axis]), "C5", "the axes {} of {} differ in extent",
                     label_name(labels[axis]), shape);
  }
  for (const auto& [label, extent] : own) {
    Dimension& common = binding.extents.try_emplace(label, 1).first->second;
    common =
        require(broadcast(common, extent), "C6", "the extents {} and {} of {} do not broadcast",
                common, extent, label_name(label));
  }
}

Binding bind_equation(const std::string& text, Operands in) {
  const Equation equation = parse_equation(text);
  require(equation.inputs.size() == in.size(), "C3", "the equation has {} subscripts for {} inputs",
          equation.inputs.size(), in.size());
  require(in.size() <= most_operands, "C7", "{} inputs exceed the limit of {}", in.size(),
          most_operands);
  Binding binding;
  size_t most_covered = 0;
  for (size_t i = 0; i < in.size(); ++i) {
    const Subscript& subscript = equation.inputs[i];
    const size_t letters = subscript.letters.size();
    const PartialShape shape = in[i].shape().or_rank(letters);
    require(subscript.has_ellipsis() ? shape.rank() >= letters : shape.rank() == letters, "C4",
            "input {} has the shape {}, but {} letters", i, shape, letters);
    if (!in[i].shape().has_rank() && subscript.has_ellipsis() && equation.output.has_ellipsis()) {
      binding.has_rank = false;
    }
    most_covered = std::max(most_covered, shape.rank() - letters);
    bind_extents(binding.inputs.emplace_back(subscript.labels(shape.rank() - letters)), shape,
                 binding);
  }
  binding.output = equation.output.labels(most_covered);
  return binding;
}

Binding bind_tensors(const std::string& text, Inputs in) {
  return bind_equation(text, std::vector<Operand>(in.begin(), in.end()));
}

}  // namespace

Types Einsum::infer(Operands in) const {
  const Binding binding = bind_equation(equation, in);
  if (!binding.has_rank) return {PartialShape::unknown_rank()};
  Dimensions result;
  for (const int label : binding.output) result.push_back(binding.extents.at(label));
  return {PartialShape(result)};
}

void Einsum::evaluate(Inputs in, Outputs out) const {
  const Binding binding = bind_tensors(equation, in);
  reference::einsum(in, binding.inputs, binding.output, out[0]);
}

int64_t Einsum::terms(Inputs in) const {
  const Binding binding = bind_tensors(equation, in);
  Dimension count = 1;
  for (const auto& [label, extent] : binding.extents) {
    if (binding.is_summed(label)) count = count * extent;
  }
  return count.min;
}

int64_t Einsum::intermediates(Operands in) const {
  if (in.size() == 1) return 0;
  const Binding binding = bind_equation(equation, in);
  const auto spans = [&](size_t operand, int label) {
    const Labels& labels = binding.inputs[operand];
    const auto found = std::ranges::find(labels, label);
    return found != labels.end() && in[operand].shape()[found - labels.begin()] != Dimension(1);
  };
  int64_t count = std::ssize(in) - 2;
  for (size_t i = 0; i < in.size(); ++i) {
    const auto sums_alone = [&](int label) {
      bool is_alone = binding.is_summed(label);
      for (size_t j = 0; j < in.size(); ++j) is_alone = is_alone && spans(j, label) == (j == i);
      return is_alone;
    };
    if (std::ranges::any_of(binding.inputs[i], sums_alone)) ++count;
  }
  return count;
}

}  // namespace opref::v7

OPREF_DEFINE_OP(v7::Einsum);
