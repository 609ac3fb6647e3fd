#include "ui/drawing/controls.h"
#include "ui/labs/gemm/call_program.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;

/// A word changes to its other value, and a number opens for typing.
std::optional<Action> edit_of(const GemmProblem& problem, const Argument& argument, const QRectF& area) {
  const std::string name = argument.name.toStdString();
  const bool is_factor = name == "alpha" || name == "beta";
  if (name == "c" || (problem.route == gemm::Route::transpose_first && !is_factor)) return std::nullopt;
  if (name == "a" || name == "b") return Change{{{"call_first", problem.call.swapped ? "a" : "b"}}};
  if (name.starts_with("trans")) return Change{{{"call_" + name, argument.value == "T" ? "n" : "t"}}};
  const std::string parameter = is_factor ? name : "call_" + name;
  return Type{area, argument.value,
              [parameter](const QString& text) { return Change{{{parameter, text.toStdString()}}}; }};
}

Api api_of(const DeviceInfo& device) {
  if (device.backend() == Backend::cuda || device.is_simulated()) return Api::cublas;
  return device.backend() == Backend::opencl ? Api::clblast : Api::cblas;
}

void draw_call(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const Theme& theme = canvas.theme();
  QRectF controls = take_top(area, 26);
  const auto api = static_cast<Api>(draw_choices(canvas, controls, {"cuBLAS", "CLBlast", "CBLAS"},
                                                 static_cast<Index>(api_of(result.record.device))));
  take_left(controls, 12);
  draw_button(canvas, controls, "Copy as a program", Copy{call_program(problem, api)});
  if (problem.is_altered()) draw_button(canvas, controls, "Put it right", Change{{{"mistake", "none"}}});

  const CallText call = call_text(problem, api);
  const auto lines = static_cast<double>(call.arguments.size() + (call.closing.isEmpty() ? 1 : 2));
  take_top(area, 6);
  const double pitch = std::min(34.0, (area.height() - 10) / lines);
  const int pixels = std::clamp(static_cast<int>(pitch * 0.68), 8, 17);
  const TextStyle code{.pixels = pixels, .align = align_left, .code = true};
  double widest = Canvas::text_width("CUBLAS_OP_N", code);
  for (const Argument& argument : call.arguments)
    widest = std::max(widest, Canvas::text_width(argument.code, code));
  area.setHeight(pitch * lines + 10);
  canvas.box(area, theme.window, 8);
  area.adjust(14, 5, -8, 0);

  canvas.text(take_top(area, pitch), call.opening, code);
  take_left(area, 24);
  for (const Argument& argument : call.arguments) {
    QRectF row = take_top(area, pitch);
    canvas.tip(row, argument.name + " = " + argument.value);
    const QRectF place = take_left(row, widest + 44);
    const double width = Canvas::text_width(argument.code, code);
    const QRectF field(place.left() - 4, place.top() + 1, width + 8, pitch - 2);
    if (const auto edit = edit_of(problem, argument, field)) {
      canvas.box(field, theme.surface, 4, argument.altered ? theme.bad : theme.line);
      canvas.on_click(place.adjusted(-4, 0, -20, 0), *edit);
    }
    canvas.text(place, argument.code,
                {pixels, argument.altered ? theme.bad : theme.accent, align_left, false, true});
    canvas.text(place.adjusted(width + 4, 0, 0, 0),
                &argument == &call.arguments.back() && call.closing.isEmpty() ? ");" : ",", code);
    canvas.text(take_left(row, 4.4 * pixels), argument.name,
                {.pixels = pixels, .align = align_left, .bold = true});
    canvas.text(
        row, argument.reason,
        {.pixels = pixels, .colour = argument.altered ? theme.bad : theme.muted, .align = align_left});
  }
  if (!call.closing.isEmpty()) canvas.text(take_top(area, pitch), call.closing + ");", code);
}

QString call_caption(const Result& result) {
  if (!result.record.kernel.is_library)
    return qt("The " + result.record.kernel.name + " kernel took these arguments, as a library would.");
  if (result.problem<GemmProblem>().route == gemm::Route::transpose_first)
    return "The call that ran, on column-major copies. The copied program makes those too.";
  return "The call that ran. All three libraries get the same one.";
}

}  // namespace

View call_view() {
  return {.name = "call",
          .label = "Call",
          .caption = call_caption,
          .draw = draw_call,
          .hint = fixed_caption("Click an argument to change it."),
          .objection = wrong_call};
}

}  // namespace gx::ui
