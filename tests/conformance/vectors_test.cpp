// Runs the vectors that the pages' definitions gave through the C++ op classes. OPREF_VECTORS names
// a folder with one suite for each op.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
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

/// A tensor full of stray bits, beyond whose last byte any access is a fault.
Tensor fenced(ElementType type, const Shape& shape) {
  if (type == ElementType::string) return {type, shape};
  const size_t page = sysconf(_SC_PAGESIZE);
  const size_t bytes = byte_count(type, element_count(shape));
  const size_t usable = (bytes / page + 1) * page;
  auto* start = static_cast<std::byte*>(
      mmap(nullptr, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  std::fill_n(start, usable, std::byte{0xa5});
  mprotect(start + usable, page, PROT_NONE);
  return {type, shape, start + usable - bytes,
          std::shared_ptr<void>(start, [=](void* memory) { munmap(memory, usable + page); })};
}

/// The op gives the same bytes on a caller's memory, which has no room to spare.
void expect_same_in_buffers(const Model& model, const Tensors& inputs, const Tensors& outputs) {
  const Node& node = model.producer(model.producer(model.outputs()[0]).inputs[0]);
  if (node.inputs.empty()) return;
  Tensors in;
  Tensors out;
  for (const Tensor& operand : evaluate(model, inputs, node.inputs)) {
    Tensor& own = in.emplace_back(
        operand.type() == ElementType::string ? operand : fenced(operand.type(), operand.shape()));
    if (own.data() != operand.data()) std::copy_n(operand.data(), operand.byte_size(), own.data());
  }
  for (const Tensor& output : outputs) out.push_back(fenced(output.type(), output.shape()));
  runnable(node.op).evaluate_into(in, out);
  for (size_t i = 0; i < out.size(); ++i) EXPECT_EQ(to_bytes(out[i]), to_bytes(outputs[i]));
}

void expect_conforms(const StoredCase& stored) {
  const StoredRun& run = stored.runs[0];
  const Model model = stored.read_model();
  const Tensors inputs = run.read_inputs();
  const Tensors outputs = evaluate(model, inputs);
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
  expect_same_in_buffers(model, inputs, outputs);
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
