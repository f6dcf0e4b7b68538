#include "src/judge/rules.h"

#include <map>
#include <stdexcept>

namespace opref::judge {

const Rules& rules_for(const Op& op) {
  static const auto all = [] {
    std::map<std::string_view, Rules> by_name;
    for (const RuleTable& table : rule_tables()) {
      for (const auto& entry : table) {
        if (!by_name.insert(entry).second) throw std::logic_error("an op has rules in two places");
      }
    }
    return by_name;
  }();
  for (const std::string_view name : {op.name(), family(op)}) {
    if (const auto found = all.find(name); found != all.end()) return found->second;
  }
  static constexpr Rules none;
  return none;
}

Summation summation_of(const Application& op) {
  const auto own = rules_for(op.op()).summation;
  return own != nullptr ? own(op) : Summation();
}

}  // namespace opref::judge
