// Runs the vectors that the pages' definitions gave through the C++ op classes. OPREF_VECTORS names
// a folder with one suite for each op.

#include <cmath>
#include <cstdlib>

#include "opref/ir/bytes.h"
#include "opref/ops/catalog.h"
#include "opref/reference/codec.h"
#include "opref/runtime/evaluate.h"
#include "opref/testing/gtest.h"

namespace opref {
namespace {

void expect_between(const Tensor& lower, const Tensor& actual, const Tensor& upper) {
  for (int64_t i = 0; i < actual.size(); ++i) {
    const auto low = element<double>(lower, i);
    const auto value = element<double>(actual, i);
    const auto high = element<double>(upper, i);
    ASSERT_TRUE(std::isnan(value) ? std::isnan(low) || std::isnan(high)
                                  : low <= value && value <= high)
        << fmt::format("element {} is {}, outside {} to {}", i, value, low, high);
  }
}

void expect_conforms(const StoredCase& stored) {
  const StoredRun& run = stored.runs[0];
  const Tensors outputs = evaluate(stored.read_model(), run.read_inputs());
  ASSERT_EQ(outputs.size(), run.expected.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Tensor expected = run.expected[i].value.read();
    ASSERT_EQ(to_string(type_of(outputs[i])), to_string(type_of(expected)));
    if (const std::optional<StoredTensor>& upper = run.expected[i].upper) {
      expect_between(expected, outputs[i], upper->read());
    } else {
      EXPECT_EQ(to_bytes(outputs[i]), to_bytes(expected));
    }
  }
}

}  // namespace
}  // namespace opref

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  const char* named = std::getenv("OPREF_VECTORS");
  const std::filesystem::path folder = named != nullptr ? named : "build/vectors";
  for (const opref::CatalogEntry& entry : opref::catalog()) {
    opref::testing::register_cases(folder / entry.name, opref::expect_conforms);
  }
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n`make vectors` writes the suites.\n", error.what());
  return 1;
}
