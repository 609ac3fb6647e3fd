#include "compute/labs/gemm/diagnosis.h"
#include "ui/drawing/controls.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/gemm/layout_pictures.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Operand;

constexpr Index most_editable = 1024;

bool is_large(const GemmProblem& problem) {
  return std::max({problem.c.rows, problem.c.columns, problem.call.k}) > 12;
}

struct Element {
  const Operand* operand = nullptr;
  Index offset = 0;
};

/// The last line of a wrapped memory may run past its end.
std::optional<Element> element_at(const Picture& picture, QPointF point) {
  const auto [row, column] = cell_at(picture.area, picture.map.rows, picture.map.columns, point);
  const Index offset = picture.map.offset(row, column);
  if (!picture.area.contains(point) || offset >= picture.operand->storage()) return std::nullopt;
  return Element{picture.operand, offset};
}

QRectF area_of(const Picture& picture, Index offset) {
  return cells_in(picture.area, picture.map.rows, picture.map.columns,
                  {{picture.map.row_at(offset), 1}, {picture.map.column_at(offset), 1}});
}

/// Whether `element` is the hovered one, or in the row of A or the column of B that made it.
bool is_lit(const GemmProblem& problem, const Element& hovered, const Element& element) {
  if (hovered.operand == element.operand) return hovered.offset == element.offset;
  if (hovered.operand != &problem.c || !problem.c.covers(hovered.offset) ||
      !element.operand->covers(element.offset))
    return false;
  const gemm::Matrix factor = element.operand->factor();
  return element.operand == &problem.a
             ? factor.row_at(element.offset) == problem.c.row_at(hovered.offset)
             : factor.column_at(element.offset) == problem.c.column_at(hovered.offset);
}

QString offset_formula(const Element& element) {
  const Operand& operand = *element.operand;
  return qformat("offset = {} × ld{} + {} = {} × {} + {} = {}", gemm::line_name(operand.layout),
                 qt(operand.name).toLower(), gemm::line_name(opposite(operand.layout)),
                 element.offset / operand.ld, operand.ld, element.offset % operand.ld, element.offset);
}

/// A matrix as the user would type it, with `text` at one offset.
std::string typed_matrix(const GemmProblem& problem, const Operand& operand, const Element& edited,
                         const QString& text) {
  QString typed;
  for (Index row = 0; row < operand.rows; ++row) {
    for (Index column = 0; column < operand.columns; ++column) {
      if (row + column > 0) typed += column == 0 ? "; " : " ";
      const bool is_edited = edited.operand == &operand && edited.offset == operand.offset(row, column);
      typed += is_edited ? text
                         : exact_text(problem.original(operand, row, column),
                                      operand.given ? gemm::Precision::f64 : operand.precision);
    }
  }
  return typed.toStdString();
}

void allow_editing(Canvas& canvas, const Result& result, const Picture& picture) {
  const auto& problem = result.problem<GemmProblem>();
  if (picture.operand == &problem.c || std::max(problem.a.size(), problem.b.size()) > most_editable) return;
  // The field may outlive the picture, so it keeps the problem alive.
  canvas.on_click(
      picture.area, [&problem, picture, kept = result.setup.problem](QPointF point) -> std::optional<Action> {
        const auto element = element_at(picture, point);
        if (!element || !picture.operand->covers(element->offset)) return std::nullopt;
        const auto change = [&problem, kept, edited = *element](const QString& text) {
          return Change{{{"a", typed_matrix(problem, problem.a, edited, text)},
                         {"b", typed_matrix(problem, problem.b, edited, text)}}};
        };
        return Type{area_of(picture, element->offset),
                    exact_text(problem.initial(*picture.operand, element->offset), problem.precision),
                    change};
      });
}

void draw_picture(Canvas& canvas, const Result& result, const Picture& picture, bool heat,
                  const std::optional<Element>& hovered) {
  const auto& problem = result.problem<GemmProblem>();
  const Theme& theme = canvas.theme();
  const Cells cells(result, *picture.operand, theme);
  const auto by_offset = [&](const auto& function) {
    return [function, map = picture.map, end = picture.operand->storage()](Index row, Index column) {
      const Index offset = map.offset(row, column);
      return offset < end ? function(offset) : decltype(function(offset))();
    };
  };
  const auto colour = [&](Index offset) {
    const QColor own = heat ? cells.heat(offset) : cells.row_colour(offset);
    return !hovered || is_large(problem) || is_lit(problem, *hovered, {picture.operand, offset})
               ? own
               : theme.tint(own, 0.25);
  };
  draw_grid(canvas, picture.area,
            {.rows = picture.map.rows,
             .columns = picture.map.columns,
             .colour = by_offset(colour),
             .label = by_offset([&](Index offset) { return cells.label(offset); }),
             .tip = by_offset([cells](Index offset) { return cells.equation(offset); })});
  allow_editing(canvas, result, picture);
}

void outline_lit(const Canvas& canvas, const GemmProblem& problem, const Picture& picture,
                 const Element& hovered) {
  const Operand& operand = *picture.operand;
  const auto outline = [&](Index offset, const QColor& colour, double width) {
    if (picture.map.covers(offset)) canvas.outline(area_of(picture, offset), colour, width);
  };
  if (hovered.operand == &operand) return outline(hovered.offset, canvas.theme().text, 2.5);
  if (hovered.operand != &problem.c || !problem.c.covers(hovered.offset)) return;
  const bool is_a = &operand == &problem.a;
  const gemm::Matrix factor = operand.factor().transposed(!is_a);
  const Index line = is_a ? problem.c.row_at(hovered.offset) : problem.c.column_at(hovered.offset);
  const auto [first, last] = std::pair(factor.offset(line, 0), factor.offset(line, factor.columns - 1));
  if (picture.map.ld == operand.ld && picture.map.covers(last))
    return canvas.outline(area_of(picture, first) | area_of(picture, last), canvas.theme().accent);
  for (Index k = 0; k < factor.columns; k += divide_up(factor.columns, 24))
    outline(factor.offset(line, k), canvas.theme().accent, 1.5);
}

void draw_names(const Canvas& canvas, const Band& band, const QString& relation) {
  const Theme& theme = canvas.theme();
  double previous_right = 0;
  for (const Picture& picture : band.pictures) {
    const QStringList notes = picture.note.split('\n');
    QRectF labels =
        centred({picture.area.left() - name_width - 6, picture.area.top(), name_width, picture.area.height()},
                {name_width, 24 + 14.0 * static_cast<double>(notes.size())});
    if (&picture != &band.pictures.front()) {
      const double taken =
          std::min(name_width, std::max(Canvas::text_width(picture.name, {.pixels = 20, .bold = true}),
                                        Canvas::text_width(notes.front(), {.pixels = 11})));
      canvas.text({previous_right, picture.area.top(), labels.right() - taken - previous_right,
                   picture.area.height()},
                  &picture == &band.pictures.back() ? relation : "×",
                  {.pixels = 22,
                   .colour = &picture == &band.pictures.back() && relation == "≠" ? theme.bad : theme.muted});
    }
    canvas.text(take_top(labels, 24), picture.name,
                {.pixels = 20,
                 .colour = picture.name.startsWith("not") ? theme.bad : theme.text,
                 .align = align_right,
                 .bold = true});
    for (const QString& note : notes)
      canvas.text(take_top(labels, 14), note, {.pixels = 11, .colour = theme.muted, .align = align_right});
    previous_right = picture.area.right();
  }
}

void draw_labels(const Canvas& canvas, const GemmProblem& problem, const std::array<Band, 3>& bands,
                 double gutter) {
  const QColor muted = canvas.theme().muted;
  const auto& [written, memory, read] = bands;
  for (const auto& [band, heading] :
       {std::pair{&written, "As written"}, {&memory, "In memory"}, {&read, "As cuBLAS reads it"}}) {
    canvas.paragraph({band->area.left() - gutter, band->area.top(), gutter, band->area.height()}, heading,
                     {.pixels = 12, .colour = muted, .align = align_left, .bold = true});
  }
  const QString relation = problem.alpha == 1 && problem.beta == 0 ? "=" : "→";  // the title has the scaling
  draw_names(canvas, written, gemm::diagnose(problem).right ? relation : "≠");
  draw_names(canvas, read, relation);
  for (const Picture& strip : memory.pictures) {
    canvas.text(centred(strip.area.translated(0, -8 - strip.area.height() / 2), {140, 16}), strip.name,
                {.pixels = 11, .colour = muted});
    const QRectF& target = std::ranges::find(read.pictures, strip.operand, &Picture::operand)->area;
    canvas.arrow({strip.area.center().x(), strip.area.bottom() + 2}, {target.center().x(), target.top() - 2},
                 muted, 1.3);
  }
}

void draw_layout(Canvas& canvas, QRectF area, const Result& result) {
  constexpr double gutter = 76;
  const auto& problem = result.problem<GemmProblem>();
  QRectF foot = take_bottom(area, 26);
  const Index colouring = canvas.viewpoint().choice.value_or(is_large(problem) ? 1 : 0);
  if (canvas.viewpoint().on_screen) draw_choices(canvas, foot, {"Colour rows", "Heat map"}, colouring);
  const bool heat = colouring >= 1;
  const auto bands = arrange_pictures(problem, area.adjusted(gutter, 0, 0, -8));
  std::vector<Picture> pictures;
  for (const Band& band : bands) pictures.insert(pictures.end(), band.pictures.begin(), band.pictures.end());

  std::optional<Element> hovered;
  for (const Picture& picture : pictures) {
    if (const auto pointer = canvas.viewpoint().pointer; pointer && !hovered)
      hovered = element_at(picture, *pointer);
  }
  for (const Picture& picture : pictures) draw_picture(canvas, result, picture, heat, hovered);
  draw_labels(canvas, problem, bands, gutter);
  if (!hovered) return draw_short_call(canvas, foot, problem, problem.call);

  for (const Picture& picture : pictures) outline_lit(canvas, problem, picture, *hovered);
  const Cells cells(result, *hovered->operand, canvas.theme());
  canvas.text(foot, cells.equation(hovered->offset) + "  at " + offset_formula(*hovered),
              {.pixels = 15, .bold = true});
}

QString layout_caption(const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const gemm::BlasCall& call = problem.call;
  if (problem.is_altered())
    return qt(gemm::diagnose(problem).headline +
              " The bottom row shows what the library made of each buffer.");
  if (problem.route == gemm::Route::transpose_first)
    return "Each row-major matrix is first copied into column-major order, so the library reads it as "
           "written.";
  if (call.transpose_first || call.transpose_second)
    return "An operand that the library would read the wrong way round gets op T, which turns it. Nothing is "
           "copied.";
  return call.swapped
             ? "Read column by column, row-major memory is the transpose. So B goes first: Bᵀ · Aᵀ = Cᵀ. "
               "Nothing is copied."
             : "Column-major is the library's own order, so the operands go in as they are.";
}

}  // namespace

View layout_view() {
  return {.name = "layout",
          .label = "Layout",
          .caption = layout_caption,
          .draw = draw_layout,
          .follows_pointer = true,
          .objection = wrong_call};
}

}  // namespace gx::ui
