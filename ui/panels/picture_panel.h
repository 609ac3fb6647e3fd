#pragma once

#include <QFrame>

#include "ui/lessons/classroom.h"
#include "ui/widgets/figure_widget.h"

class QStackedWidget;
class QTabBar;

namespace gx::ui {

class SheetPage;
class SourceView;

/// The middle of the window: a tab for each view of the latest result, and one for the kernel's source.
class PicturePanel : public QFrame {
  Q_OBJECT

 public:
  PicturePanel(Session& session, Classroom& classroom);

  [[nodiscard]] SourceView& source() const { return *source_; }
  void set_tabs_wanted(bool wanted);
  [[nodiscard]] const FigureWidget& picture() const { return *picture_; }

 signals:
  /// The user wants the table on show in a file.
  void save_requested();

 private:
  void list_views();
  void show_result(const SharedResult& previous);
  void start_afresh();
  void show_tab();

  const Choices& choices_;
  const Preview& preview_;
  const Classroom& classroom_;
  bool tabs_wanted_ = true;
  /// The tabs and the player.
  QWidget* heading_;
  QTabBar* tabs_;
  QStackedWidget* pages_;
  FigureWidget* picture_;
  SourceView* source_;
  SheetPage* sheet_;
};

}  // namespace gx::ui
