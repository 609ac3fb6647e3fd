#pragma once

#include <QFrame>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/editor/source_view.h"
#include "ui/lessons/classroom.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/sheet_page.h"
#include "ui/widgets/style.h"

namespace gx::ui {

/// The middle of the window: a tab for each view of the latest result, and one for the kernel's source.
class PicturePanel : public QFrame {
  Q_OBJECT

 public:
  PicturePanel(Session& session, Classroom& classroom);

  [[nodiscard]] SourceView& source() const { return *source_; }
  void set_tabs_wanted(bool wanted);
  /// The simulator's views then show that line.
  void show_line(int line);
  [[nodiscard]] const FigureWidget& picture() const { return *picture_; }

 signals:
  /// The user wants the table on show in a file.
  void save_requested();

 private:
  void list_views();
  void show_result(const SharedResult& previous);
  void start_afresh();
  /// The simulator's tabs and a lab's would not fit in one row, so they take turns.
  void show_group();
  void show_tab();

  const Choices& choices_;
  const Preview& preview_;
  const Classroom& classroom_;
  bool tabs_wanted_ = true;
  /// The tabs and the player.
  QWidget* heading_ = new QWidget;
  QTabBar* tabs_ = named("views", new QTabBar);
  QPushButton* other_group_ = named("other_views", make_widget<QPushButton>("link"));
  QStackedWidget* pages_ = new QStackedWidget;
  FigureWidget* picture_ = named("picture", new FigureWidget(Framing::headed));
  SourceView* source_ = new SourceView;
  SheetPage* sheet_ = new SheetPage;
};

}  // namespace gx::ui
