// Tests a backend, which has only ReLU on f32, on a suite: backend_test SUITE [GoogleTest's flags]

#include <algorithm>
#include <iostream>

#include "opref/testing/gtest.h"

namespace {

opref::testing::Runner compile(const opref::Model& model, const std::filesystem::path& /*xml*/) {
  const auto& nodes = model.nodes();
  if (nodes.size() != 3 || model.inputs().size() != 1 || nodes[1].op.name() != "ReLU-1" ||
      model.type_of(model.inputs()[0]).element != opref::ElementType::f32) {
    throw std::runtime_error("only ReLU on an f32 input");
  }
  return [](opref::Inputs in) {
    opref::Tensor y(in[0].type(), in[0].shape());
    std::transform(in[0].data<float>(), in[0].data<float>() + y.size(), y.data<float>(),
                   [](float x) { return x > 0 ? x : 0; });
    return opref::Tensors{y};
  };
}

}  // namespace

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  // This ReLU turns NaN into 0, which only a strict run objects to.
  const bool strict = argc > 2 && std::string_view(argv[2]) == "--strict";
  opref::testing::register_suite(argc > 1 ? argv[1] : "suite", compile, {.strict = strict});
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
