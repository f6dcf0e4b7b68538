#pragma once

#include <string_view>
#include <vector>

namespace opref {

/// The instruction-set levels of this build that this CPU runs, slowest first.
std::vector<std::string_view> supported_isas();

/// The level in use: `OPREF_ISA`, or else the fastest supported one.
std::string_view active_isa();

}  // namespace opref
