#include "opref/ops/sampling.h"

#include "src/ops/define.h"

namespace opref {
namespace {

PartialShape four_axes(const Operand& operand, std::string_view name) {
  require(operand.shape().can_have_rank(4), "C1", "{} has shape {}, but must have rank 4", name,
          operand.shape());
  return operand.shape().or_rank(4);
}

/// Whether some extent of the interval is a multiple of `parts`.
bool can_split(Dimension extent, int64_t parts) { return extent.max / parts * parts >= extent.min; }

/// Narrows the output by an input that has `channels` values for each of its positions.
void match_positions(const Operand& operand, std::string_view name, Dimension channels,
                     PartialShape& output) {
  PartialShape wanted = output;
  wanted[1] = channels;
  PartialShape both = require(intersect(four_axes(operand, name), wanted), "C6",
                              "{} has shape {}, but must have {}", name, operand.shape(), wanted);
  both[1] = output[1];
  output = both;
}

}  // namespace

Types v9::GridSample::infer(Operands in) const {
  const PartialShape data = four_axes(in[0], "data");
  const PartialShape grid = four_axes(in[1], "grid");
  require(grid[3].contains(2), "C2", "the grid has shape {}, but its last extent must be 2", grid);
  const Dimension images = require(intersect(data[0], grid[0]), "C3",
                                   "there are {} images, but {} grids", data[0], grid[0]);
  require(in[0].type.element != ElementType::boolean || mode == reference::GridFilter::nearest,
          "C4", "booleans can be sampled only in the mode nearest");
  return {PartialShape{images, data[1], grid[1], grid[2]}};
}

void v9::GridSample::evaluate(Inputs in, Outputs out) const {
  reference::grid_sample(in[0], in[1], plan(), out[0]);
}

Types Deforming::infer(Operands in) const {
  const PartialShape data = four_axes(in[0], "data");
  const PartialShape filters = four_axes(in[2], "filters");
  require(group >= 1 && can_split(filters[0], group), "C2", "{} filters do not make {} groups",
          filters[0], group);
  const Dimension channels =
      require(intersect(data[1], filters[1] * group), "C2",
              "the data's {} channels are not {} groups of {}", data[1], group, filters[1]);
  check(2, "C3");
  PartialShape output{data[0], filters[0], positions(0, data[2], filters[2], "C4"),
                      positions(1, data[3], filters[3], "C4")};
  require(deformable_group >= 1 && can_split(channels, deformable_group), "C5",
          "{} channels do not make {} deformable groups", channels, deformable_group);
  const Dimension fields = filters[2] * filters[3] * deformable_group;
  match_positions(in[1], "offsets", fields * 2, output);
  if (in.size() > 3) match_positions(in[3], "mask", fields, output);
  return {output};
}

reference::Deformation Deforming::plan(Inputs in) const {
  return {window(in[0].shape(), std::span(in[2].shape()).subspan(2)), group, deformable_group,
          /*fades=*/false};
}

void v1::DeformableConvolution::evaluate(Inputs in, Outputs out) const {
  reference::deformable_convolution(in[0], in[1], in[2], {}, plan(in), out[0]);
}

reference::Deformation v8::DeformableConvolution::plan(Inputs in) const {
  reference::Deformation how = Deforming::plan(in);
  how.fades = bilinear_interpolation_pad;
  return how;
}

void v8::DeformableConvolution::evaluate(Inputs in, Outputs out) const {
  reference::deformable_convolution(in[0], in[1], in[2], in.size() > 3 ? in[3] : Tensor(), plan(in),
                                    out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v9::GridSample);
OPREF_DEFINE_OP(v1::DeformableConvolution);
OPREF_DEFINE_OP(v8::DeformableConvolution);
