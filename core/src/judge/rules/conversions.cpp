// The ops that stand for Converts.

#include "opref/ops/conversions.h"

#include "src/judge/rules.h"

namespace opref::judge {

RuleTable conversions_rules() {
  const Rules as_converts{
      .lowered = [](ElementType result) -> Op { return v1::Convert{.destination_type = result}; }};
  return {{"ConvertLike", as_converts}, {"ConvertPromoteTypes", as_converts}};
}

}  // namespace opref::judge
