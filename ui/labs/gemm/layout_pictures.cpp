#include "ui/labs/gemm/layout_pictures.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/labs/gemm/diagnosis.h"
#include "ui/labs/gemm/cells.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Layout;
using gemm::Matrix;
using gemm::Operand;

constexpr double largest_cell = 46;

Picture as_written(const Operand& operand) {
  return {
      &operand, operand, {}, qt(operand.name), shape_of(operand) + (operand.transpose ? "\ntransposed" : "")};
}

Picture as_read(const GemmProblem& problem, const Operand& operand, const Matrix& after_op) {
  if (problem.copies(operand))
    return {&operand, operand.factor(), {}, qt(operand.factor_name()), shape_of(after_op) + "\na copy"};
  const bool op_t = after_op.layout == Layout::row;
  Matrix read = after_op.transposed(op_t);
  const std::string name = gemm::name_as(read, operand);
  const QString note = shape_of(read) + (op_t ? "\nwith op T" : "");
  // A little padding is shown where the library skips it, below each column.
  if (!name.empty() && read.ld == operand.ld && std::max({problem.a.ld, problem.b.ld, problem.c.ld}) <= 8)
    read.rows = read.ld;
  return {&operand, read, {}, qt(name.empty() ? "not " + operand.name : name), note};
}

/// With one size of cell, so that shapes can be compared.
void place_matrices(Band& band) {
  QRectF row = band.area;
  const double room = row.width() / 3 - name_width - 22;
  double cell = largest_cell;
  for (const Picture& picture : band.pictures)
    cell = std::min({cell, row.height() / static_cast<double>(picture.map.rows),
                     room / static_cast<double>(picture.map.columns)});
  for (Picture& picture : band.pictures) {
    const QRectF third = take_left(row, band.area.width() / 3);
    picture.area =
        fit_grid(third.adjusted(name_width + 8, 0, -14, 0), picture.map.rows, picture.map.columns, cell);
    // Small cells keep their numbers for longer if they may be wider than they are high.
    const double wide = std::min(room, std::min(28.0, 2 * cell) * static_cast<double>(picture.map.columns));
    if (cell >= 11) picture.area = centred(picture.area, picture.area.size().expandedTo({wide, 0}));
  }
}

/// Each memory is one line, or a few if that keeps its numbers legible.
void place_memories(Band& band, double legible_width) {
  constexpr double gap = 16;
  std::array<double, 3> shares{};
  std::ranges::transform(band.pictures, shares.begin(),
                         [](const Picture& each) { return static_cast<double>(each.operand->storage()); });
  const double least = std::ranges::max(shares) / 2;  // so that each has room for its heading
  for (double& share : shares) share = std::max(share, least);
  const double scale = (band.area.width() - 3 * gap) / (shares[0] + shares[1] + shares[2]);

  QRectF row = band.area.adjusted(0, 16, 0, 0);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    Picture& picture = band.pictures.at(i);
    const QRectF room = take_left(row, shares.at(i) * scale + gap).adjusted(gap / 2, 0, -gap / 2, 0);
    const Index size = picture.operand->storage();
    Index lines = divide_up(size, std::max<Index>(1, static_cast<Index>(room.width() / legible_width)));
    if (static_cast<double>(lines) * 13 > room.height()) lines = 1;
    picture.map = {lines, divide_up(size, lines)};
    const double cell = std::min(largest_cell, room.width() / static_cast<double>(picture.map.columns));
    picture.area =
        centred(room, {cell * static_cast<double>(picture.map.columns),
                       std::min(room.height(), std::max(cell, 28.0) * static_cast<double>(lines))});
    // In one long line, padding would be too fine to see. Folded, it is a band at the side.
    const bool folded = cell < 2 && size > picture.operand->size();
    if (folded) picture.map = {picture.operand->lines(), picture.operand->ld};
    picture.name = qt(fmt::format("{0}, {1} by {1}{2}", picture.operand->name,
                                  gemm::line_name(picture.operand->layout), folded ? ", folded" : ""));
  }
}

}  // namespace

std::array<Band, 3> arrange_pictures(const GemmProblem& problem, QRectF area) {
  const gemm::BlasCall& call = problem.call;
  Band written{.pictures = {as_written(problem.a), as_written(problem.b), as_written(problem.c)}};
  Band memory = written;
  Band read{.pictures = {as_read(problem, problem.first(), call.first()),
                         as_read(problem, problem.second(), call.second()),
                         as_read(problem, problem.c, call.result())}};

  const auto height_of = [](const Band& band) {
    return static_cast<double>(
        std::ranges::max(band.pictures, {}, [](const Picture& each) { return each.map.rows; }).map.rows);
  };
  const double memory_height = std::max(56.0, 0.17 * area.height());
  const double arrows = std::max(20.0, 0.08 * area.height());
  const double for_matrices = area.height() - memory_height - arrows - 6;
  written.area =
      take_top(area, for_matrices *
                         std::clamp(height_of(written) / (height_of(written) + height_of(read)), 0.35, 0.6));
  take_top(area, 6);
  memory.area = take_top(area, memory_height);
  read.area = area.adjusted(0, arrows, 0, 0);

  const double first = problem.original(problem.a, 0, 0);
  place_matrices(written);
  place_memories(memory, first == std::trunc(first) ? 18 : 32);
  place_matrices(read);
  return {written, memory, read};
}

}  // namespace gx::ui
