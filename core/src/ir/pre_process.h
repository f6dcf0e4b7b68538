#pragma once

#include <pugixml.hpp>

#include "opref/graph/model.h"
#include "src/ir/weights.h"

namespace opref::ir {

/// Applies a legacy `pre-process` section, which may be null, to an input that was just added:
/// from each channel it subtracts a mean, or an image of means. Returns what layers then read.
ValueId subtract_means(pugi::xml_node section, WeightReader& weights, Model& model, ValueId input);

}  // namespace opref::ir
