// Cᵀ = Bᵀ · Aᵀ in steps: flip each matrix, exchange the factors, and see that memory never changed.
#include <cmath>
#include <numbers>

#include "compute/labs/gemm/diagnosis.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Matrix;

constexpr int steps = 3;
constexpr Index longest_side = 6;

/// How far each of the three steps has come, from 0 to 1.
struct Progress {
  double flipped;
  double exchanged;
  double stored;
};

struct Actor {
  Cells cells;
  /// The part of the factor that is shown.
  Matrix shown;
  /// The cells of the sum that is followed through the steps.
  VisibleCells followed;
  bool labelled;

  [[nodiscard]] QString label(Index row, Index column) const {
    return labelled ? cells.label(shown.offset(row, column)) : QString();
  }
};

QString name_of(const gemm::Operand& operand, bool flipped) {
  return qt(operand.name + (operand.transpose != flipped ? "ᵀ" : ""));
}

void draw_matrix(Canvas& canvas, QPointF centre, double side, const Actor& actor, double flipped) {
  const Theme& theme = canvas.theme();
  const Matrix& shown = actor.shown;
  const auto cell = [&](Index row, Index column) {
    const QPointF place(static_cast<double>(2 * column + 1 - shown.columns),
                        static_cast<double>(2 * row + 1 - shown.rows));
    return centred({centre + (place * (1 - flipped) + place.transposed() * flipped) * side / 2, QSizeF()},
                   {side, side});
  };
  QRectF whole;
  for (Index row = 0; row < shown.rows; ++row) {
    for (Index column = 0; column < shown.columns; ++column) {
      whole |= cell(row, column);
      draw_cell(canvas, cell(row, column), theme.pale(row), actor.label(row, column));
      canvas.tip(cell(row, column), actor.cells.equation(shown.offset(row, column)));
    }
  }
  const auto& [rows, columns] = actor.followed;
  if (flipped == 0 || flipped == 1)
    canvas.outline(cell(rows.first, columns.first) | cell(rows.end() - 1, columns.end() - 1), theme.text);

  const gemm::Operand& operand = actor.cells.operand();
  QRectF heading(centre.x() - 90, whole.top() - 28, 180, 26);
  canvas.text(take_left(heading, 84), name_of(operand, flipped > 0.5),
              {.pixels = 20, .align = align_right, .bold = true});
  canvas.text(heading.adjusted(6, 4, 0, 0), shape_of(operand.factor().transposed(flipped > 0.5)),
              {.pixels = 12, .colour = theme.muted, .align = align_left});
}

void draw_memory(Canvas& canvas, QRectF area, const Actor& actor) {
  const Matrix& shown = actor.shown;
  const gemm::Operand& operand = actor.cells.operand();
  canvas.text(take_bottom(area, 20),
              QString("row-major %1 = column-major %2").arg(name_of(operand, false), name_of(operand, true)),
              {.pixels = 12, .colour = canvas.theme().muted});
  draw_grid(canvas,
            centred(area, {std::min(area.width() - 14, 30.0 * static_cast<double>(shown.size())), 26}),
            {.rows = 1,
             .columns = shown.size(),
             .colour = [&](Index, Index i) { return canvas.theme().pale(i / shown.columns); },
             .label = [&](Index, Index i) { return actor.label(i / shown.columns, i % shown.columns); }});
}

QString narration(int step, const GemmProblem& problem) {
  const QString a = name_of(problem.a, true);
  const QString b = name_of(problem.b, true);
  if (step == 0) return "Each element of C is a row on the left times a column on the right.";
  if (step == 1)
    return "Flip each matrix over its diagonal. The same numbers now pair a column with a row, which is no "
           "product.";
  if (step == 2)
    return QString("Exchange the factors, and it is a row times a column again: %1 · %2 = Cᵀ.").arg(b, a);
  const bool by_rows = problem.a.factor().layout == gemm::Layout::row &&
                       problem.b.factor().layout == gemm::Layout::row &&
                       problem.c.layout == gemm::Layout::row;
  if (!by_rows)
    return "That is why row-major data goes in B first. Yours is stored otherwise, so your call differs.";
  return "In column-major order these are the very arrays that you already have. So pass B first, and copy "
         "nothing.";
}

/// Large matrices are drawn as small ones whose sides rank the same.
Index drawn_size(Index size, const std::array<Index, 3>& sizes) {
  if (std::ranges::max(sizes) <= longest_side) return size;
  return std::min(size, 4 + std::ranges::count_if(sizes, [size](Index other) { return other < size; }));
}

void draw_swap(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const Theme& theme = canvas.theme();
  const double moment = canvas.viewpoint().moment(steps);
  const Progress done{std::clamp(moment, 0.0, 1.0), std::clamp(moment - 1, 0.0, 1.0),
                      std::clamp(moment - 2, 0.0, 1.0)};
  const std::array sizes{problem.c.rows, problem.c.columns, problem.a.factor().columns};
  const Index longest = std::ranges::max(sizes);
  const auto actor = [&](const gemm::Operand& operand, bool labelled) {
    Matrix shown = operand.factor();
    shown.rows = drawn_size(shown.rows, sizes);
    shown.columns = drawn_size(shown.columns, sizes);
    const Span row = &operand == &problem.b ? Span{0, shown.rows} : Span{0, 1};
    const Span column = &operand == &problem.a ? Span{0, shown.columns} : Span{shown.columns - 1, 1};
    return Actor{{result, operand, theme}, shown, {row, column}, labelled && longest <= longest_side};
  };
  // C's numbers would belie the equation if they were scaled, or wrong.
  const std::array actors{
      actor(problem.a, true), actor(problem.b, true),
      actor(problem.c, problem.alpha == 1 && problem.beta == 0 && gemm::diagnose(problem).right)};

  const auto step = static_cast<int>(std::lround(moment));
  canvas.text(take_bottom(area, 28), qformat("{}.  {}", step + 1, narration(step, problem)),
              {.pixels = 14, .bold = true});
  const QRectF memories = take_bottom(area, 60).adjusted(0, 4, 0, -4);
  take_top(area, 28);
  const double third = area.width() / 3;
  const double side = std::min(
      52.0, std::min(area.height(), third - 50) / static_cast<double>(std::min(longest, longest_side)));
  const std::array places{done.exchanged, 1 - done.exchanged, 2.0};
  for (std::size_t i = 0; i < actors.size(); ++i) {
    const double swerve = (i == 0 ? -24 : 24) * std::sin(std::numbers::pi * places.at(i));
    draw_matrix(canvas, {area.left() + (places.at(i) + 0.5) * third, area.center().y() + swerve}, side,
                actors.at(i), done.flipped);
    if (done.stored == 0) continue;
    canvas.painter().setOpacity(done.stored);
    draw_memory(canvas, {area.left() + places.at(i) * third, memories.top(), third, memories.height()},
                actors.at(i));
    canvas.painter().setOpacity(1);
  }
  const auto sign = [&](int place, const char* text, const QColor& colour) {
    canvas.text({area.left() + place * third - 15, area.top(), 30, area.height()}, text,
                {.pixels = 26, .colour = colour});
  };
  sign(1, "×", theme.muted);
  sign(2, step == 1 ? "≠" : "=", step == 1 ? theme.bad : theme.muted);
}

}  // namespace

View swap_view() {
  return {
      .name = "swap",
      .label = "Swap",
      .caption = fixed_caption("Why a column-major library gets B first. Large matrices are drawn smaller."),
      .draw = draw_swap,
      .frames = [](const Result&) { return steps; },
      .hint = fixed_caption("Press Play, and follow the outlined sum."),
      .objection = wrong_call};
}

}  // namespace gx::ui
