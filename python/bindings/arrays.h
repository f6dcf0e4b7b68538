#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "opref/reference/tensor.h"
#include "opref/types/text.h"

/// @file
/// In Python a tensor is a NumPy array, and an element type is its name.

namespace opref::python {

namespace py = pybind11;

py::dtype dtype_of(ElementType type);

/// Throws `Error` for a dtype that is no element type.
ElementType element_type_of(const py::dtype& dtype);

/// A view of the array, or a copy if it is strided, unaligned, byte-swapped or of a packed type.
Tensor to_tensor(const py::array& array);

/// An array that owns the tensor if nothing else does, and else a copy.
py::array to_array(Tensor tensor);

}  // namespace opref::python

template <>
struct pybind11::detail::type_caster<opref::Tensor> {
  PYBIND11_TYPE_CASTER(opref::Tensor, const_name("numpy.typing.NDArray[typing.Any]"));

  bool load(handle source, bool /*convert*/) {
    // NumPy turns an array of rank 0 into a scalar in almost any operation.
    if (!isinstance<array>(source) &&
        !isinstance(source, module_::import("numpy").attr("generic"))) {
      return false;
    }
    value = opref::python::to_tensor(array::ensure(source));
    return true;
  }
  static handle cast(opref::Tensor tensor, return_value_policy /*policy*/, handle /*parent*/) {
    return opref::python::to_array(std::move(tensor)).release();
  }
};

template <>
struct pybind11::detail::type_caster<opref::ElementType> {
  PYBIND11_TYPE_CASTER(opref::ElementType, const_name("str"));

  bool load(handle source, bool /*convert*/) {
    if (!isinstance<str>(source)) return false;
    const auto name = source.cast<std::string>();
    const auto type = opref::find_element_type(name);
    if (!type) throw opref::Error("{} is not an element type", opref::quote(name));
    value = *type;
    return true;
  }
  static handle cast(opref::ElementType type, return_value_policy /*policy*/, handle /*parent*/) {
    return str(to_string(type)).release();
  }
};
