#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cfenv>
#include <thread>

#include "opref/graph/dataflow.h"
#include "opref/ops/arithmetic.h"
#include "opref/ops/functions.h"
#include "opref/ops/infrastructure.h"
#include "opref/ops/matmul.h"
#include "opref/ops/rectifiers.h"
#include "opref/reference/parallel.h"
#include "opref/runtime/evaluate.h"
#include "support.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace opref {
namespace {

Model dense_layer() {
  Model model;
  const ValueId x = model.add(v1::Parameter{f32, PartialShape::parse("?,200")}, {}, "x")[0];
  const ValueId w = model.add(v1::Constant{normal(f32, {200, 300})})[0];
  const ValueId y = model.add(v1::MatMul{}, {x, w}, "dense")[0];
  model.add(v1::Result{}, model.add(v1::Clamp{.min = 0, .max = 6}, {y}, "relu6"));
  return model;
}

TEST(Model, NamesTheNodeAndTheConstraint) {
  Model model = dense_layer();
  EXPECT_EQ(error_of([&] { model.add(v1::Clamp{.min = 2, .max = 1}, {0}, "relu6"); }),
            "Clamp-1 \"relu6\" violates C1: min 2 exceeds max 1");
  EXPECT_EQ(model.nodes().size(), 5);
}

TEST(Evaluate, GivesAnyIntermediate) {
  const Model model = dense_layer();
  const Tensors inputs{normal(f32, {2, 200})};
  const Tensor dense = evaluate(model, inputs, std::vector{model.find_value("dense")})[0];
  EXPECT_TRUE(same(evaluate(v1::Clamp{0, 6}, Tensors{dense})[0], evaluate(model, inputs)[0]));
}

TEST(Evaluate, ReleasesEachValueAfterItsLastUse) {
  Model model;
  ValueId value = model.add(v1::Parameter{f32, {}})[0];
  for (int i = 0; i < 10; ++i) value = model.add(v1::Add{}, {value, value})[0];
  using Token = std::shared_ptr<int>;
  std::vector<std::weak_ptr<int>> made;
  run_dataflow<Token>(model, std::vector<Token>(1), std::vector{value},
                      [&](const Node&, const auto&) {
                        EXPECT_LE(std::ranges::count(made, false, &std::weak_ptr<int>::expired), 1);
                        std::vector outputs{std::make_shared<int>()};
                        made.push_back(outputs[0]);
                        return outputs;
                      });
  EXPECT_EQ(made.size(), 10);
}

/// Eight threads at once, each on a tensor of its own, get what one thread gets.
void expect_serves_threads(const auto& work) {
  Tensors inputs;
  for (int i = 0; i < 8; ++i) inputs.push_back(normal(f32, {10 + 20 * i, 200}, i));
  Tensors results(inputs.size());
  {
    std::vector<std::jthread> threads(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      threads[i] = std::jthread([&, i] {
        for (int round = 0; round < 5; ++round) results[i] = work(inputs[i]);
      });
    }
  }
  for (size_t i = 0; i < inputs.size(); ++i) EXPECT_TRUE(same(results[i], work(inputs[i])));
}

TEST(Sharing, OneModelServesEightThreads) {
  const Model model = dense_layer();
  expect_serves_threads([&](const Tensor& x) { return evaluate(model, Tensors{x})[0]; });
}

TEST(Sharing, OneOpServesEightThreads) {
  const Op product = v1::MatMul{.transpose_b = true};
  const Tensor weights = normal(f32, {300, 200});
  expect_serves_threads([&](const Tensor& x) {
    Tensors out{Tensor(f32, {x.shape()[0], 300})};
    product.evaluate_into(Tensors{x, weights}, out);
    return out[0];
  });
}

TEST(Sharing, OneFunctionServesEightThreadsThatRetry) {
  const Op power = v1::Power{};
  // Most of these powers are exact, and many of them ties, which only MPFR decides.
  const Tensor bases = drawn(f16, {200}, 0, std::uniform_int_distribution(1, 9));
  expect_serves_threads([&](const Tensor& x) {
    const Tensor exponents = drawn(f16, {x.shape()[0], 1}, 0, std::uniform_int_distribution(1, 5));
    return power.evaluate(Tensors{bases, exponents})[0];
  });
}

TEST(Evaluate, IgnoresAndKeepsTheCallersFloatEnvironment) {
  const Tensors in{make_tensor(f32, {2}, {1, 0x1p-149}),
                   make_tensor(f32, {2}, {0x1p-30, 0x1p-149})};
  const Tensor expected = make_tensor(f32, {2}, {1, 0x1p-148});
  std::fesetround(FE_UPWARD);
#ifdef __x86_64__
  _mm_setcsr(_mm_getcsr() | 0x8040);  // Flush results and operands to zero.
#endif
  const Tensor sum = evaluate(v1::Add{}, in)[0];
  const int mode = std::fegetround();
  std::fesetenv(FE_DFL_ENV);
  EXPECT_TRUE(same(sum, expected));
  EXPECT_EQ(mode, FE_UPWARD);
}

TEST(Threads, WorkInAForkedChild) {
  const int threads = num_threads();
  set_num_threads(3);
  const Model model = dense_layer();
  const Tensors inputs{normal(f32, {500, 200})};
  const Tensor expected = evaluate(model, inputs)[0];
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    set_num_threads(2);
    _exit(same(evaluate(model, inputs)[0], expected) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  set_num_threads(threads);
}

TEST(Threads, PassOnAFailure) {
  const auto fail_late = [](int64_t /*begin*/, int64_t end) {
    if (end == 1000) throw Error("late");
  };
  EXPECT_EQ(error_of([&] { parallel_for(1000, 1e6, fail_late); }), "late");
}

}  // namespace
}  // namespace opref
