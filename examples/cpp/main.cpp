#include <opref/judge/judge.h>
#include <opref/ops/infrastructure.h>
#include <opref/ops/rectifiers.h>
#include <opref/reference/codec.h>

#include <iostream>

int main() try {
  using namespace opref;

  // One op.
  const Op relu6 = v1::Clamp{.min = 0, .max = 6};
  const Tensors inputs{make_tensor(ElementType::f32, {3}, {-1, 3, 7})};
  std::cout << "largest: " << element<double>(relu6.evaluate(inputs)[0], 2) << '\n';

  // A model, and a verdict on a plugin that forgot the cap. read_model gives one from IR.
  Model model;
  const auto x = model.add(v1::Parameter{ElementType::f32, PartialShape::parse("?")}, {}, "x");
  model.add(v1::Result{}, model.add(relu6, x, "relu6"));
  const Tensors outputs{make_tensor(ElementType::f32, {3}, {0, 3, 7})};
  std::cout << to_string(check(model, inputs, outputs, find_profile("f32"))) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
