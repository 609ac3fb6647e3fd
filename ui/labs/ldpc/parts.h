#pragma once

#include "compute/labs/ldpc/base_graph.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// What a bit of a codeword is for.
enum class Part : std::uint8_t { punctured, message, filler, core, extension };

Part part_of(const ldpc::Code& code, Index position, Index fillers = 0);
QString name_of(Part part);
QColor colour_of(const Theme& theme, Part part);
/// A key to the parts and their sizes, across the top of `area`, which shrinks. `length` cuts the codeword
/// short.
void draw_parts_key(const Canvas& canvas, QRectF& area, const ldpc::Code& code, Index fillers = 0,
                    std::optional<Index> length = std::nullopt);

}  // namespace gx::ui
