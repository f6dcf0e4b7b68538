#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// The ports of each version of Gather.
inline constexpr std::string_view gather_ports =
    "(data: T, indices: index, axis: index) -> (output: T), T: any";

/// The ports of each version of GatherND.
inline constexpr std::string_view gather_nd_ports =
    "(data: T, indices: index) -> (output: T), T: any";

namespace v1 {

/// Picks slices along an axis. @see Gather_1.md
struct Gather {
  static constexpr Signature signature{"Gather-1", gather_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Assembles the sequences of a beam search. @see GatherTree_1.md
struct GatherTree {
  static constexpr Signature signature{
      "GatherTree-1",
      "(step_ids: T, parent_ids: T, max_seq_len: T, end_token: T) -> (final_ids: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v1

namespace v5 {

/// Picks slices by tuples of indices, and merges the batch axes. @see GatherND_5.md
struct GatherND {
  static constexpr Signature signature{"GatherND-5", gather_nd_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t batch_dims = 0;

  void attributes(auto& visit) { visit("batch_dims", batch_dims); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v5

namespace v6 {

/// Picks single elements along an axis. @see GatherElements_6.md
struct GatherElements {
  static constexpr Signature signature{"GatherElements-6",
                                       "(data: T, indices: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t axis;

  void attributes(auto& visit) { visit("axis", axis, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v6

namespace v7 {

/// Picks slices along an axis, for each batch. @see Gather_7.md
struct Gather {
  static constexpr Signature signature{"Gather-7", gather_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t batch_dims = 0;

  void attributes(auto& visit) { visit("batch_dims", batch_dims); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v7

namespace v8 {

/// Picks slices along an axis, for each batch; indices outside it give zeros. @see Gather_8.md
struct Gather {
  static constexpr Signature signature{"Gather-8", gather_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t batch_dims = 0;

  void attributes(auto& visit) { visit("batch_dims", batch_dims); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Picks slices by tuples of indices. @see GatherND_8.md
struct GatherND {
  static constexpr Signature signature{"GatherND-8", gather_nd_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t batch_dims = 0;

  void attributes(auto& visit) { visit("batch_dims", batch_dims); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v8

}  // namespace opref
