// The exhaustive test's own parts: that it covers each function, and that it can fail.

#include <unistd.h>

#include <bit>
#include <numeric>

#include "exhaustive/checker.h"
#include "exhaustive/record.h"
#include "support.h"

namespace opref::exhaustive {
namespace {

/// Whether it maps each float to a float, given any scalar parameters.
bool is_unary_function(const OpClass& type) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(type.attributes, name, &AttributeInfo::name) != 0;
  };
  const auto& [inputs, outputs] = type.ports;
  if (inputs.empty() || outputs.size() != 1 || has("auto_broadcast") || has("kernel")) return false;
  const bool keeps_f32 = inputs[0].types[static_cast<size_t>(f32)] && !inputs[0].variable.empty() &&
                         inputs[0].variable == outputs[0].variable;
  const bool is_simple = type.accuracy == Accuracy::exact || type.accuracy == Accuracy::selection;
  return keeps_f32 && (type.accuracy == Accuracy::function || (is_simple && inputs.size() == 1));
}

TEST(Oracles, CoverEachUnaryFunction) {
  for (const CatalogEntry& entry : catalog()) {
    const auto is_its = [&](const Oracle& oracle) { return oracle.op.name() == entry.name; };
    EXPECT_EQ(std::ranges::any_of(oracles(), is_its), is_unary_function(entry.type()))
        << entry.name;
  }
}

/// Two runs of consecutive values, from a little below `value`.
Tensor runs_around(float value) {
  Tensor x(f32, {2 * Checker::run_length});
  const uint32_t first = std::bit_cast<uint32_t>(value) / Checker::run_length * Checker::run_length;
  std::iota(x.data<uint32_t>(), x.data<uint32_t>() + x.size(), first);
  return x;
}

TEST(Oracles, FindEachResultThatIsOffByOneBit) {
  for (const Oracle& oracle : oracles()) {
    Checker checker(oracle, f32);
    for (const float value : {0.0F, -1e-40F, 1e-20F, -0.3F, 0.99999F, 2.5F, -90.0F, 1e6F, 1e30F}) {
      const Tensor x = runs_around(value);
      Tensor y = oracle.evaluate(x);
      EXPECT_TRUE(checker.check_runs(x, y).empty()) << oracle.name << " of " << value;
      const std::vector<int64_t> spoiled{0, 101, 511};
      for (const int64_t i : spoiled) {
        y.data<uint32_t>()[i] = std::isnan(y.data<float>()[i]) ? 0 : y.data<uint32_t>()[i] ^ 1;
      }
      EXPECT_EQ(checker.check_runs(x, y), spoiled) << oracle.name << " of " << value;
    }
  }
}

TEST(Oracles, FindAResultThatWasRoundedThroughDouble) {
  const Oracle& log = *std::ranges::find(oracles(), "Log-1", &Oracle::name);
  const Tensor x = runs_around(0x1.2f1fd6p+3F);
  std::vector<double> y = to_vector<double>(x);
  for (double& value : y) value = std::log(value);
  Checker checker(log, f32);
  EXPECT_EQ(checker.check_runs(x, make_tensor(f32, x.shape(), y)).size(), 1);
  EXPECT_TRUE(checker.check_runs(x, log.evaluate(x)).empty());
}

TEST(Record, KeepsTheLastEntryOfAChunkAndDropsACutLine) {
  const auto path = std::filesystem::path(testing::TempDir()) / fmt::format("record{}", getpid());
  std::ofstream(path) << "Sin-1:0 1 2.\nSin-1:0 3 4.\nSin-1:1 5 6";
  Record(path).add("Cos-1:0", {7, 8});
  const Record record(path);
  EXPECT_EQ(record.find("Sin-1:0").value_or(Record::Entry{}).digest, 4);
  EXPECT_EQ(record.find("Cos-1:0").value_or(Record::Entry{}).build, 7);
  EXPECT_FALSE(record.find("Sin-1:1"));
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace opref::exhaustive
