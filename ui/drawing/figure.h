#pragma once

#include <QString>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "compute/engine/request.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// A picture or a chart, complete with the data that it shows.
struct Figure {
  QString title;
  /// What to notice.
  QString caption;
  /// What to do with the mouse. It follows the caption on the screen, and no file has it.
  QString hint;
  /// The device and kernel. Only a file shows it, since the window says the same around the figure.
  QString origin;
  /// Marks a result that failed its check.
  QString warning;
  std::function<void(Canvas&, QRectF area)> draw;
  /// The steps that a player can go through.
  int frames = 0;
  /// It changes under the pointer, and so is painted again whenever that moves.
  bool follows_pointer = false;
  /// What it shows may have to be fetched from another machine, which may fail.
  bool is_far = false;

  [[nodiscard]] QString caption_on_screen() const { return (caption + " " + hint).trimmed(); }
};

/// Only says why there is nothing to draw.
Figure notice_figure(const QString& text);

/// `titled` leaves out the caption, and `headed` has both. `standalone` is for files: it adds a background
/// and the origin, and has no hints.
enum class Framing : std::uint8_t { bare, titled, headed, standalone };

void paint_figure(Canvas& canvas, QSizeF size, const Figure& figure, Framing framing);

/// One way to draw an experiment's result.
struct View {
  /// For --view.
  std::string name;
  QString label;
  std::function<QString(const Result&)> caption;
  std::function<void(Canvas&, QRectF area, const Result&)> draw;
  bool needs_trace = false;
  /// What `report` draws, if the first preset would show nothing of interest.
  Settings example;
  Extras extras;
  std::function<int(const Result&)> frames;
  bool follows_pointer = false;
  /// If set, the window shows this as a table that scrolls and sorts, and only files get the drawing.
  std::function<Sheet(const Result&)> sheet;
  /// If it draws more than the run that the problem's title names.
  const char* title = nullptr;
  /// How far its further runs have come, if they are many.
  std::function<QString(const Result&)> progress;
  /// It shows what the simulator saw, and not a lab's own picture.
  bool is_inside = false;
  /// The same view of a whole program, if there is one.
  std::function<Figure(const SharedProgramRun&)> of_program;
  std::function<QString(const Result&)> hint;
  /// Where the picture comes from, if it is not of a run.
  const char* origin = nullptr;
  /// What is wrong on purpose with a result that passes its check, if anything is.
  std::function<QString(const Result&)> objection;

  [[nodiscard]] bool lacks_extras(const Result& result) const {
    return extras != Extras() && extras != result.extras;
  }
  /// The same run with all that this view needs, by another kernel if need be, however long it takes.
  [[nodiscard]] Run request(Run run) const {
    run.extras = extras;
    run.wants_trace = needs_trace;
    if (is_inside && !run.focus) run.focus = Focus();
    run.takes_stand_in = run.patient = true;
    return run;
  }
  [[nodiscard]] Figure figure(const SharedResult& result) const;
};

/// Why a result that passed its check has earned no tick: one of these views objects to it, or a further run
/// failed. Otherwise nothing.
QString objection_to(const Result& result, std::span<const View> views);

/// An experiment's views, the main one first.
using ViewCatalog = std::function<std::vector<View>(const std::string& experiment)>;

}  // namespace gx::ui
