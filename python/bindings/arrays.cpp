#include "arrays.h"

#include <pybind11/gil_safe_call_once.h>

#include <algorithm>

#include "opref/reference/convert.h"
#include "opref/reference/movement.h"

namespace opref::python {
namespace {

using namespace pybind11::literals;
using enum ElementType;

/// NumPy has no u3, u6 or nf4. Their arrays are uint8 or float32, with this key in the metadata.
constexpr const char* tag = "opref";

using Dtypes = std::vector<std::pair<ElementType, py::dtype>>;

Dtypes named(std::initializer_list<std::pair<ElementType, const char*>> names) {
  Dtypes dtypes;
  for (const auto& [type, name] : names) dtypes.emplace_back(type, py::dtype(name));
  return dtypes;
}

const Dtypes& numpy_dtypes() {
  static py::gil_safe_call_once_and_store<Dtypes> storage;
  const auto make = [] {
    // clang-format off
    Dtypes dtypes = named({
        {f32, "float32"}, {f64, "float64"}, {f16, "float16"}, {boolean, "bool"}, {string, "T"},
        {i64, "int64"}, {i32, "int32"}, {i16, "int16"}, {i8, "int8"},
        {u64, "uint64"}, {u32, "uint32"}, {u16, "uint16"}, {u8, "uint8"}});
    // clang-format on
    const py::object make_dtype = py::module_::import("numpy").attr("dtype");
    for (const ElementType type : {u6, u3, nf4}) {
      const auto metadata = py::dict(py::arg(tag) = type);
      dtypes.emplace_back(type,
                          make_dtype(type == nf4 ? "float32" : "uint8", "metadata"_a = metadata));
    }
    return dtypes;
  };
  return storage.call_once_and_store_result(make).get_stored();
}

/// Kept apart, since importing ml_dtypes takes longer than most commands do.
const Dtypes& ml_dtypes() {
  static py::gil_safe_call_once_and_store<Dtypes> storage;
  const auto make = [] {
    py::module_::import("ml_dtypes");  // Makes its names known to NumPy.
    // clang-format off
    return named({
        {bf16, "bfloat16"}, {f8e4m3, "float8_e4m3fn"}, {f8e5m2, "float8_e5m2"},
        {f4e2m1, "float4_e2m1fn"}, {f8e8m0, "float8_e8m0fnu"},
        {i4, "int4"}, {u4, "uint4"}, {u2, "uint2"}, {u1, "uint1"}});
    // clang-format on
  };
  return storage.call_once_and_store_result(make).get_stored();
}

/// The first type and dtype that `match`, or null.
const Dtypes::value_type* find_dtype(const auto& match) {
  for (const auto table : {numpy_dtypes, ml_dtypes}) {
    const auto found = std::ranges::find_if(table(), match);
    if (found != table().end()) return &*found;
  }
  return nullptr;
}

/// The unsigned type whose values are the codes of a packed type.
ElementType code_type(ElementType packed) { return traits(packed).bits == 4 ? u4 : packed; }

Tensor retyped(const Tensor& tensor, ElementType type) {
  return {type, tensor.shape(), tensor.data(), std::make_shared<Tensor>(tensor)};
}

Tensor view_of(const py::array& array, ElementType type) {
  const auto release = [](const py::array* held) {
    const py::gil_scoped_acquire gil;
    delete held;
  };
  return {type, Shape(array.shape(), array.shape() + array.ndim()), array.data(),
          std::shared_ptr<const py::array>(new py::array(array), release)};
}

/// Packs an array of carriers, which must hold nothing but values of the type.
Tensor from_carrier(const Tensor& carrier, ElementType type) {
  Tensor packed = reference::converted(carrier, type);
  const Tensor back = reference::converted(packed, carrier.type());
  if (!std::equal(back.data(), back.data() + back.byte_size(), carrier.data())) {
    throw Error("the array holds values that {} lacks", type);
  }
  return packed;
}

Tensor from_strings(const py::array& array) {
  Tensor tensor(string, Shape(array.shape(), array.shape() + array.ndim()));
  auto* next = tensor.data<std::string>();
  for (const py::handle item : array.attr("ravel")().attr("tolist")()) {
    if (!py::isinstance<py::str>(item) && !py::isinstance<py::bytes>(item)) {
      throw Error("an array of objects must hold strings");
    }
    *next++ = item.cast<std::string>();
  }
  return tensor;
}

py::array to_strings(const Tensor& tensor) {
  py::list items;
  for (const std::string& text : std::span(tensor.data<std::string>(), tensor.size())) {
    items.append(py::bytes(text));
  }
  // Text where all of it is UTF-8; otherwise bytes, which lose nothing.
  py::object dtype = dtype_of(string);
  try {
    py::list decoded;
    for (const py::handle item : items) decoded.append(item.attr("decode")());
    items = decoded;
  } catch (const py::error_already_set&) {
    dtype = py::dtype("O");
  }
  return py::module_::import("numpy").attr("array")(items, dtype).attr("reshape")(tensor.shape());
}

}  // namespace

py::dtype dtype_of(ElementType type) {
  const auto* found = find_dtype([&](const auto& entry) { return entry.first == type; });
  if (found == nullptr) throw Error("the type {} has no dtype", type);
  return found->second;
}

ElementType element_type_of(const py::dtype& dtype) {
  if (std::string_view("TUSO").find(dtype.kind()) != std::string_view::npos) return string;
  const auto* found = find_dtype(
      [&](const auto& entry) { return entry.second.normalized_num() == dtype.normalized_num(); });
  if (found == nullptr) {
    throw Error("NumPy's {} is no element type", py::str(dtype).cast<std::string>());
  }
  if (found->second.is(dtype)) return found->first;
  const py::object metadata = dtype.attr("metadata");
  if (metadata.is_none() || !metadata.contains(tag)) return found->first;
  const auto tagged = metadata[tag].cast<ElementType>();
  return dtype_of(tagged).normalized_num() == dtype.normalized_num() ? tagged : found->first;
}

Tensor to_tensor(const py::array& array) {
  const ElementType type = element_type_of(array.dtype());
  if (type == string) return from_strings(array);
  constexpr int usable = int{py::array::c_style} | py::detail::npy_api::NPY_ARRAY_ALIGNED_;
  const bool as_it_is = (array.flags() & usable) == usable && array.dtype().byteorder() != '>';
  const py::array dense =
      as_it_is ? array : py::array(array.attr("astype")(dtype_of(type), "order"_a = "C"));
  if (!is_packed(type)) return view_of(dense, type);
  if (type == nf4) return from_carrier(view_of(dense, f32), type);
  if (type == u3 || type == u6) return from_carrier(view_of(dense, u8), type);
  return retyped(reference::converted(view_of(dense, u8), code_type(type)), type);
}

py::array to_array(Tensor tensor) {
  const ElementType type = tensor.type();
  if (type == string) return to_strings(tensor);
  if (type == nf4) {
    tensor = reference::converted(tensor, f32);
  } else if (is_packed(type)) {
    tensor = reference::converted(retyped(tensor, code_type(type)), u8);
  } else if (!tensor.is_sole_owner()) {
    tensor = reference::copied(tensor);
  }
  auto* owned = new Tensor(std::move(tensor));
  const py::capsule owner(owned, [](void* held) { delete static_cast<Tensor*>(held); });
  return {dtype_of(type), owned->shape(), owned->data(), owner};
}

}  // namespace opref::python
