#include <opref/ops/matmul.h>
#include <opref/ops/op.h>

#include <iostream>
#include <thread>

int main() try {
  using namespace opref;
  const ElementType f32 = ElementType::f32;
  const Op dense = v1::MatMul{.transpose_b = true};

  // Descriptors alone. A dimension may be open, or an interval.
  const Operand weights_type = TensorType(f32, {2, 3});
  for (const char* shape : {"1..8,3", "1,4"}) {
    const Operand x_type = TensorType(f32, PartialShape::parse(shape));
    const Status status = dense.validate(std::array{x_type, weights_type});
    std::cout << (status ? to_string(status.outputs[0]) : status.error) << '\n';
  }

  // The caller's memory, and one op for all threads.
  const float weights[2][3] = {{1, 1, 1}, {1, 0, -1}};
  const float x[4][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {0, 0, 1}};
  float y[4][2];
  std::jthread threads[4];
  for (int i = 0; i < 4; ++i) {
    threads[i] = std::jthread([&, i] {
      const std::array in{Tensor(f32, {1, 3}, x[i]), Tensor(f32, {2, 3}, weights)};
      std::array out{Tensor(f32, {1, 2}, y[i])};
      dense.evaluate_into(in, out);
    });
  }
  for (std::jthread& thread : threads) thread.join();
  for (const auto& row : y) std::cout << row[0] << ' ' << row[1] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
