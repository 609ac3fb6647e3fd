// The parity checks of a word. They are numbered through the rows of the base graph, with Zc to each.
#pragma once

#include "compute/labs/ldpc/parity_check.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// Whether it holds, the bits that it takes, and their XOR.
QString check_text(const ldpc::Code& code, const ldpc::Bits& word, Index check);

/// A map of the checks, with those in `syndrome` marked. Returns the bits of the one under the pointer.
std::vector<Index> draw_checks(Canvas& canvas, const QRectF& area, const ldpc::Code& code,
                               const ldpc::Bits& word, const ldpc::Bits& syndrome, const QString& heading);

}  // namespace gx::ui
