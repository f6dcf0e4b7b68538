// Runs the vectors that the pages' definitions gave through the C++ op classes. OPREF_VECTORS names
// a folder with one suite for each op.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "opref/ir/bytes.h"
#include "opref/ir/ir.h"
#include "opref/ops/catalog.h"
#include "opref/reference/codec.h"
#include "opref/runtime/evaluate.h"

namespace opref {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

Tensor read_tensor(const Path& suite, const Json& entry, const char* key) {
  std::ifstream file(suite / entry.at(key).get<std::string>(), std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const auto type = find_element_type(entry.at("type").get<std::string>());
  return from_bytes(type.value_or(ElementType::dynamic), entry.at("shape").get<Shape>(),
                    std::as_bytes(std::span(bytes)));
}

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

class VectorTest : public testing::Test {
 public:
  VectorTest(Path suite, Json entry) : suite_(std::move(suite)), entry_(std::move(entry)) {}

  void TestBody() override {
    Tensors inputs;
    for (const Json& input : entry_.at("inputs")) {
      inputs.push_back(read_tensor(suite_, input, "file"));
    }
    const Tensors outputs =
        evaluate(read_model(suite_ / entry_.at("model").get<std::string>()), inputs);
    ASSERT_EQ(outputs.size(), entry_.at("outputs").size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Json& output = entry_.at("outputs")[i];
      const Tensor expected = read_tensor(suite_, output, "file");
      ASSERT_EQ(to_string(type_of(outputs[i])), to_string(type_of(expected)));
      if (output.contains("upper")) {
        expect_between(expected, outputs[i], read_tensor(suite_, output, "upper"));
      } else {
        EXPECT_EQ(to_bytes(outputs[i]), to_bytes(expected));
      }
    }
  }

 private:
  Path suite_;
  Json entry_;
};

void register_suite(const Path& suite) {
  std::ifstream file(suite / "manifest.json");
  if (!file) throw Error("{} holds no vectors; `make vectors` writes them", suite.string());
  const Json manifest = Json::parse(file);
  for (const Json& entry : manifest.at("cases")) {
    const auto name = entry.at("name").get<std::string>();
    const size_t slash = name.find('/');
    testing::RegisterTest(name.substr(0, slash).c_str(), name.substr(slash + 1).c_str(), nullptr,
                          nullptr, __FILE__, __LINE__,
                          [=]() -> testing::Test* { return new VectorTest(suite, entry); });
  }
}

}  // namespace
}  // namespace opref

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  const char* folder = std::getenv("OPREF_VECTORS");
  for (const opref::CatalogEntry& entry : opref::catalog()) {
    opref::register_suite(opref::Path(folder != nullptr ? folder : "build/vectors") / entry.name);
  }
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
