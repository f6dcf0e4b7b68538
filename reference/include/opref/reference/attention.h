#pragma once

#include <optional>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// The operands of attention. All batch axes broadcast to those of the output.
struct Attention {
  Tensor query;                 ///< `[..., L or 1, E]`
  Tensor key;                   ///< `[..., S, E]`
  Tensor value;                 ///< `[..., S, V]`
  Tensor mask;                  ///< If given, boolean or float; it broadcasts to `[..., L, S]`.
  std::optional<double> scale;  ///< By default 1 / sqrt(E).
  Tensor sink;  ///< If given, one more score for each query; it broadcasts to `[..., L, 1]`.
  bool causal = false;  ///< Whether query i sees only keys 0 to i, in place of any mask.
};

/// softmax(scale * query * key' + mask) * value into `out` `[..., L, V]`, computed in double and
/// rounded once. Its working memory is linear in S.
void attention(const Attention& operands, Tensor& out);

}  // namespace opref::reference
