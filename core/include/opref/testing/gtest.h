#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "opref/ir/suite.h"
#include "opref/judge/judge.h"
#include "opref/runtime/evaluate.h"

/// @file
/// A suite's cases as GoogleTest tests. Link `opref::core` and `GTest::gtest`. @see adapters.md

namespace opref::testing {

/// A compiled model: from its inputs to its outputs.
using Runner = std::function<Tensors(Inputs)>;

/// A backend. It gets the model both parsed and as the path of its IR, and throws to refuse it.
using Compiler = std::function<Runner(const Model& model, const std::filesystem::path& xml)>;

/// How outputs are judged.
struct Options {
  Profile profile;      ///< What the backend declares of its arithmetic.
  bool strict = false;  ///< Whether a departure from a convention fails.
};

/// Registers a test for each case, as `ReLU_1.f32/row/normal`: a filter cannot hold a minus sign.
inline void register_cases(const std::filesystem::path& folder,
                           const std::function<void(const StoredCase&)>& body) {
  class Test : public ::testing::Test {
   public:
    explicit Test(std::function<void()> run) : run_(std::move(run)) {}
    void TestBody() override { run_(); }

   private:
    std::function<void()> run_;
  };
  for (const StoredCase& stored : read_suite(folder)) {
    std::string name = stored.name;
    std::ranges::replace(name, '-', '_');
    const size_t slash = name.find('/');
    ::testing::RegisterTest(name.substr(0, slash).c_str(), name.substr(slash + 1).c_str(), nullptr,
                            nullptr, __FILE__, __LINE__,
                            [=]() -> ::testing::Test* { return new Test([=] { body(stored); }); });
  }
}

/// Runs and judges one case within a test, which is skipped if it is unsupported or inconclusive.
inline void expect_passes(const StoredCase& stored, const Compiler& compile,
                          const Options& options = {}) {
  const Model model = stored.read_model();
  const bool is_invalid = !stored.violates.empty();
  Runner run;
  try {
    run = compile(model, stored.model_path);
  } catch (const std::exception& error) {
    if (is_invalid) return;
    GTEST_SKIP() << "unsupported: " << error.what();
  }
  ASSERT_TRUE(run) << "the backend gave no function to run";
  std::string doubt;
  for (const StoredRun& stored_run : stored.runs) {
    // Each side reads its own inputs, so that the backend may write to them.
    const Tensors inputs = stored_run.read_inputs();
    Tensors outputs;
    try {
      outputs = run(stored_run.read_inputs());
    } catch (const std::exception& error) {
      if (is_invalid) return;
      // At an unspecified edge, such as an index outside its axis, a backend may throw.
      ASSERT_GT(check(model, inputs, evaluate(model, inputs), {}).unspecified, 0) << error.what();
      GTEST_SKIP() << "unsupported: " << error.what();
    }
    ASSERT_FALSE(is_invalid) << "the model violates " << stored.violates
                             << ", and must be rejected";
    const Verdict verdict = check(model, inputs, outputs, options.profile,
                                  stored.is_random ? Data::random : Data::given);
    const bool differs = options.strict && verdict.outcome == Outcome::differs;
    ASSERT_FALSE(verdict.outcome == Outcome::fail || differs) << to_string(verdict);
    if (verdict.outcome == Outcome::inconclusive) doubt = to_string(verdict);
  }
  if (!doubt.empty()) GTEST_SKIP() << doubt;
}

/// Registers a test of the backend for each case. Call it before `RUN_ALL_TESTS`.
inline void register_suite(const std::filesystem::path& folder, const Compiler& compile,
                           const Options& options = {}) {
  register_cases(folder,
                 [=](const StoredCase& stored) { expect_passes(stored, compile, options); });
}

}  // namespace opref::testing
