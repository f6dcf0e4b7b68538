#include "src/ir/pre_process.h"

#include <algorithm>

#include "opref/ops/catalog.h"
#include "opref/ops/infrastructure.h"
#include "opref/reference/codec.h"
#include "opref/types/text.h"
#include "src/ir/spelling.h"
#include "src/ir/wiring.h"

namespace opref::ir {
namespace {

ElementType stored_type(pugi::xml_node section, ElementType input_type) {
  const std::string_view precision = section.attribute("mean-precision").value();
  if (precision.empty()) return input_type;
  for (size_t i = 0; i < element_traits.size(); ++i) {
    if (format_precision(static_cast<ElementType>(i)) == precision) {
      return static_cast<ElementType>(i);
    }
  }
  return parse_element_type(precision);
}

Tensor read_means(pugi::xml_node section, WeightReader& weights, const TensorType& input) {
  if (input.shape.rank() < 2) throw Error("input {} has no channel axis", input);
  const PartialShape plane =
      Dimensions(input.shape.dimensions().begin() + 2, input.shape.dimensions().end());
  Shape shape(plane.rank(), 1);
  std::vector<double> means;
  int64_t channels = 0;
  for (const pugi::xml_node channel : section.children("channel")) {
    const pugi::xml_node mean = channel.child("mean");
    ++channels;
    if (mean.attribute("size").empty()) {
      means.push_back(parse_real(text_attribute(mean, "value")));
      continue;
    }
    shape = plane.to_shape();
    const Tensor image =
        weights.read(stored_type(section, input.element), shape,
                     {integer_attribute(mean, "offset"), integer_attribute(mean, "size")});
    std::ranges::copy(to_vector<double>(image), std::back_inserter(means));
  }
  shape.insert(shape.begin(), channels);
  return make_tensor(input.element, shape, means);
}

}  // namespace

ValueId subtract_means(pugi::xml_node section, WeightReader& weights, Model& model, ValueId input) {
  const std::string_view target = trim(section.attribute("reference-layer-name").value());
  const bool applies =
      target.empty() ? input == model.inputs()[0] : target == model.producer(input).name;
  if (!applies || section.child("channel").child("mean").empty()) return input;
  try {
    const ValueId means =
        model.add(v1::Constant{read_means(section, weights, model.type_of(input))})[0];
    return model.add(Op(find_op("Subtract-1").type(), {}), {input, means})[0];
  } catch (const Error& error) {
    throw Error("pre-process: {}", error.what());
  }
}

}  // namespace opref::ir
