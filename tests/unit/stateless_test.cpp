// Ops on descriptors alone, and on the caller's memory.

#include "opref/ops/conditions.h"
#include "opref/ops/matmul.h"
#include "opref/ops/op.h"
#include "opref/ops/rectifiers.h"
#include "support.h"

namespace opref {
namespace {

TEST(Validate, NeedsNoMemoryForTheTensors) {
  const Operand terabytes = TensorType(f32, {1 << 20, 1 << 20});
  const Status status = Op(v1::MatMul{}).validate(std::array{terabytes, terabytes});
  ASSERT_TRUE(status);
  EXPECT_EQ(status.outputs, Types{terabytes.type});
}

TEST(Validate, GivesTheCauseInThePlaceOfAnException) {
  const Operand x = TensorType(f32, {2, 3});
  const Status status = Op(v1::Clamp{.min = 2, .max = 1}).validate(std::array{x});
  EXPECT_FALSE(status);
  EXPECT_EQ(status.error, "Clamp-1 violates C1: min 2 exceeds max 1");
  EXPECT_FALSE(Op(v1::MatMul{}).validate(std::array{x}));
}

TEST(EvaluateInto, RefusesBuffersThatDoNotSuit) {
  const Op clamp = v1::Clamp{.min = 0, .max = 6};
  std::array<float, 5> memory{};
  const auto refusal = [&](Tensors out) {
    return error_of([&] { clamp.evaluate_into(Tensors{Tensor(f32, {2}, memory.data())}, out); });
  };
  EXPECT_EQ(refusal({Tensor(f32, {2}, &memory[2])}), "");
  EXPECT_EQ(refusal({}), "Clamp-1: it has 1 outputs, not 0");
  EXPECT_EQ(refusal({Tensor(f32, {3})}), "Clamp-1: output 0 is f32[2], but its tensor is f32[3]");
  EXPECT_EQ(refusal({Tensor(f16, {2})}), "Clamp-1: output 0 is f32[2], but its tensor is f16[2]");
  EXPECT_EQ(refusal({Tensor(f32, {2}, &memory[1])}),
            "Clamp-1: the tensor of output 0 overlaps an input or another output");
}

TEST(EvaluateInto, GivesABufferTheShapeThatTheDataDecides) {
  const Op non_zero = v3::NonZero{};
  const Tensors in{make_tensor(f32, {4}, {0, 5, 0, 7})};
  std::array<int64_t, 4> memory{-1, -1, -1, -1};
  Tensors out{Tensor(i64, {4}, memory.data())};
  non_zero.evaluate_into(in, out);
  EXPECT_EQ(out[0].shape(), (Shape{1, 2}));
  EXPECT_EQ(memory, (std::array<int64_t, 4>{1, 3, -1, -1}));

  non_zero.evaluate_into(Tensors{Tensor(f32, {0})}, out);
  EXPECT_EQ(out[0].shape(), (Shape{1, 0}));

  out = {Tensor(i64, {1})};
  EXPECT_EQ(error_of([&] { non_zero.evaluate_into(in, out); }),
            "NonZero-3: output 0 is i64[1,2], but its tensor has 1 elements");
}

}  // namespace
}  // namespace opref
