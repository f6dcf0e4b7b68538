#include "src/pieces.h"

#include <algorithm>

#include "opref/reference/parallel.h"
#include "src/mover.h"

namespace opref::reference {
namespace {

/// A piece with fewer columns than this is copied column by column.
constexpr int64_t narrow_piece = 4;
/// Few enough that a tile stays in the L1 cache from its first piece to its last.
constexpr int64_t elements_per_tile = tile_elements / 4;

int64_t extent_of(const Pieces& axis) {
  int64_t extent = 0;
  for (const Piece& piece : axis) extent += piece.count;
  return extent;
}

/// Calls `visit(position, part)` for the part of each piece that lies from `begin` to `end`.
void for_each_part(const Pieces& axis, int64_t begin, int64_t end, const auto& visit) {
  int64_t start = 0;
  for (const Piece& piece : axis) {
    const int64_t first = std::max(begin, start);
    const int64_t count = std::min(end, start + piece.count) - first;
    if (count > 0) {
      visit(first,
            Piece{count, piece.offset + (first - start) * piece.step, piece.step, piece.is_filler});
    }
    start += piece.count;
  }
}

/// Makes the last two axes one, if the last is one run and the runs follow each other.
bool join_last_axes(std::vector<Pieces>& axes, Layout& target) {
  if (axes.size() < 2 || axes.back().size() != 1) return false;
  const Piece run = axes.back()[0];
  Pieces& outer = axes[axes.size() - 2];
  int64_t& stride = target.strides[axes.size() - 2];
  const auto walks = [](const Piece& piece, int64_t step) {
    return piece.is_filler || piece.count == 1 || piece.step == step;
  };
  if (!walks(run, 1) || target.strides.back() != 1 || stride != run.count) return false;
  const auto is_joined = [&](const Piece& piece) {
    return run.count == 1 || walks(piece, run.count);
  };
  if (!std::ranges::all_of(outer, is_joined)) return false;

  for (Piece& piece : outer) {
    piece = {piece.count * run.count, piece.offset + run.offset, run.count == 1 ? piece.step : 1,
             piece.is_filler || run.is_filler};
  }
  stride = 1;
  axes.pop_back();
  target.strides.pop_back();
  return true;
}

/// Where plane `index` of the leading axes, whose extents are `box`, lies in the source.
Piece locate_plane(const std::vector<Pieces>& axes, const Shape& box, int64_t index) {
  Piece plane;
  for (size_t axis = box.size(); axis-- > 0;) {
    const int64_t position = index % box[axis];
    index /= box[axis];
    for_each_part(axes[axis], position, position + 1, [&](int64_t /*position*/, Piece part) {
      plane.offset += part.offset;
      plane.is_filler = plane.is_filler || part.is_filler;
    });
  }
  return plane;
}

void move_rectangle(auto mover, int64_t source, int64_t target, Walk rows, Walk columns) {
  if (columns.extent < narrow_piece && columns.extent < rows.extent) std::swap(rows, columns);
  move_rows(mover, {source, target, rows.extent, columns.extent}, rows, columns);
}

}  // namespace

void copy_pieces(std::vector<Pieces> axes, const Tensor& from, const Tensor& filler, Tensor& to,
                 Layout target) {
  for (Pieces& axis : axes) std::erase_if(axis, [](const Piece& x) { return x.count <= 0; });
  if (std::ranges::any_of(axes, &Pieces::empty)) return;
  while (join_last_axes(axes, target)) {
  }
  while (axes.size() < 2) {
    axes.insert(axes.begin(), Pieces{{.count = 1}});
    target.strides.insert(target.strides.begin(), 0);
  }

  Shape planes(axes.size() - 2);
  for (size_t axis = 0; axis < planes.size(); ++axis) planes[axis] = extent_of(axes[axis]);
  const Pieces& rows = axes[planes.size()];
  const Pieces& columns = axes.back();
  const int64_t row_step = target.strides[planes.size()];
  const int64_t column_step = target.strides.back();
  const int64_t width = std::min(extent_of(columns), tile_elements);
  const int64_t height = std::min(extent_of(rows), ceil_div(elements_per_tile, width));
  const int64_t across = ceil_div(extent_of(columns), width);
  const int64_t per_plane = across * ceil_div(extent_of(rows), height);

  const auto copy_tile = [&](auto mover, int64_t tile) {
    const Piece plane = locate_plane(axes, planes, tile / per_plane);
    const int64_t corner = target.locate(tile / per_plane, planes);
    const int64_t top = tile % per_plane / across * height;
    const int64_t left = tile % across * width;
    for_each_part(rows, top, top + height, [&](int64_t y, Piece row) {
      for_each_part(columns, left, left + width, [&](int64_t x, Piece column) {
        const int64_t place = corner + y * row_step + x * column_step;
        if (plane.is_filler || row.is_filler || column.is_filler) {
          return move_rectangle(mover.reading(filler), 0, place, {row.count, 0, row_step},
                                {column.count, 0, column_step});
        }
        move_rectangle(mover, plane.offset + row.offset + column.offset, place,
                       {row.count, row.step, row_step}, {column.count, column.step, column_step});
      });
    });
  };
  const double cost = 20 + nanoseconds_per_element * static_cast<double>(height * width);
  with_mover(from, to, [&](auto mover) {
    parallel_for(element_count(planes) * per_plane, cost, [&](int64_t begin, int64_t end) {
      for (int64_t tile = begin; tile < end; ++tile) copy_tile(mover, tile);
    });
  });
}

}  // namespace opref::reference
