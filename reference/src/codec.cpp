#include "opref/reference/codec.h"

#include <limits>

#include "opref/reference/error.h"
#include "opref/reference/float_environment.h"
#include "simd/loops.h"
#include "src/blocks.h"
#include "src/packing.h"

namespace opref {
namespace {

using simd::codec_of;

template <class Function>
Function present(Function function, ElementType type, std::string_view wide) {
  if (function == nullptr) throw Error("{} elements are not {}", type, wide);
  return function;
}

template <class T>
void decode(void (*convert)(const void*, int64_t, T*), const Tensor& tensor, int64_t first,
            int64_t count, T* values) {
  if (!is_packed(tensor.type())) {
    return convert(tensor.data() + first * (traits(tensor.type()).bits / 8), count, values);
  }
  for_each_block(0, count, [&](int64_t done, int64_t size) {
    Block<uint8_t> codes;
    unpack(tensor, first + done, size, codes.data());
    convert(codes.data(), size, values + done);
  });
}

template <class T>
void encode(void (*convert)(const T*, int64_t, void*), const T* values, int64_t count,
            Tensor& tensor, int64_t first) {
  if (!is_packed(tensor.type())) {
    return convert(values, count, tensor.data() + first * (traits(tensor.type()).bits / 8));
  }
  for_each_block(0, count, [&](int64_t done, int64_t size) {
    Block<uint8_t> codes;
    convert(values + done, size, codes.data());
    pack(codes.data(), size, tensor, first + done);
  });
}

}  // namespace

template <Wide T>
void load(const Tensor& tensor, int64_t first, int64_t count, T* values) {
  const ElementType type = tensor.type();
  if constexpr (std::same_as<T, double>) {
    decode(present(codec_of(type).to_double, type, "numbers"), tensor, first, count, values);
  } else {
    decode(present(codec_of(type).to_integer, type, "integers"), tensor, first, count,
           reinterpret_cast<uint64_t*>(values));
  }
}

template <Wide T>
void store(const T* values, int64_t count, Tensor& tensor, int64_t first) {
  const ElementType type = tensor.type();
  if constexpr (std::same_as<T, double>) {
    encode(present(codec_of(type).from_double, type, "numbers"), values, count, tensor, first);
  } else {
    encode(present(codec_of(type).from_integer, type, "integers"),
           reinterpret_cast<const uint64_t*>(values), count, tensor, first);
  }
}

template <Wide T>
Tensor make_tensor(ElementType type, Shape shape, const std::vector<T>& values) {
  const FloatEnvironment environment;
  Tensor tensor(type, std::move(shape));
  if (tensor.size() != std::ssize(values)) {
    throw Error("{} values do not fill shape {}", values.size(), format_list(tensor.shape()));
  }
  store(values.data(), tensor.size(), tensor, 0);
  return tensor;
}

template void load(const Tensor&, int64_t, int64_t, double*);
template void load(const Tensor&, int64_t, int64_t, int64_t*);
template void load(const Tensor&, int64_t, int64_t, uint64_t*);
template void store(const double*, int64_t, Tensor&, int64_t);
template void store(const int64_t*, int64_t, Tensor&, int64_t);
template void store(const uint64_t*, int64_t, Tensor&, int64_t);
template Tensor make_tensor(ElementType, Shape, const std::vector<double>&);
template Tensor make_tensor(ElementType, Shape, const std::vector<int64_t>&);
template Tensor make_tensor(ElementType, Shape, const std::vector<uint64_t>&);

void load_indices(const Tensor& tensor, int64_t first, int64_t count, int64_t* values) {
  load(tensor, first, count, values);
  if (tensor.type() != ElementType::u64) return;
  std::replace_if(
      values, values + count, [](int64_t value) { return value < 0; },
      std::numeric_limits<int64_t>::max());
}

std::vector<int64_t> to_indices(const Tensor& tensor) {
  std::vector<int64_t> values(tensor.size());
  load_indices(tensor, 0, tensor.size(), values.data());
  return values;
}

double round_to(ElementType type, double value) {
  const simd::Codec& codec = codec_of(type);
  uint64_t code = 0;
  present(codec.from_double, type, "numbers")(&value, 1, &code);
  codec.to_double(&code, 1, &value);
  return value;
}

}  // namespace opref
