#pragma once

#include "compute/labs/gemm/problem.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// One of the layout view's nine pictures.
struct Picture {
  const gemm::Operand* operand = nullptr;
  /// From the picture's cells to offsets in the operand's buffer.
  gemm::Matrix map;
  QRectF area;
  QString name;
  QString note;
};

struct Band {
  QRectF area;
  std::array<Picture, 3> pictures;
};

/// The matrices as written, their memory, and the call's operands as the library reads them, fitted into
/// `area`.
std::array<Band, 3> arrange_pictures(const gemm::GemmProblem& problem, QRectF area);

/// The room beside a matrix for its name.
constexpr double name_width = 66;

}  // namespace gx::ui
