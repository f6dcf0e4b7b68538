#include "opref/judge/verdict.h"

#include <array>

#include "opref/reference/error.h"
#include "opref/types/text.h"

namespace opref {

std::string_view to_string(Outcome outcome) {
  constexpr std::array<std::string_view, 4> names{"pass", "differs", "inconclusive", "fail"};
  return names[static_cast<size_t>(outcome)];
}

std::string to_string(const Verdict& verdict) {
  std::string text = fmt::format("{}: {}", to_string(verdict.outcome), verdict.reason);
  if (verdict.unspecified > 0) text += fmt::format("; {} unspecified", verdict.unspecified);
  if (!verdict.worst) return text;
  const Finding& worst = *verdict.worst;
  text +=
      fmt::format("\n  worst     {}{}, from {}", quote(worst.output), worst.position, worst.node);
  if (!worst.inputs.empty()) text += fmt::format("\n  inputs    {}", worst.inputs);
  text += fmt::format("\n  expected  {}\n  actual    {}", worst.expected, worst.actual);
  if (worst.ulps > 0) text += fmt::format(", off by {:.6g} ULP", worst.ulps);
  return text + fmt::format("\n  bound     {:.3g} ({})", worst.bound, worst.rule);
}

}  // namespace opref
