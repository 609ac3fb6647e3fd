#pragma once

#include <QFrame>

#include "ui/shell/figure_widget.h"

class QLabel;
class QStackedWidget;
class QTabBar;

namespace gx::ui {

class SheetPage;
class SourceView;
class StepPlayer;

/// The middle of the window: a tab for each view of the latest result, and one for the kernel's source.
class PicturePanel : public QFrame {
  Q_OBJECT

 public:
  PicturePanel();

  /// Starts over for another experiment.
  void set_views(std::vector<View> views);
  void show_result(SharedResult result);
  /// Does nothing if there is no such view.
  void open_view(const std::string& name);
  void show_kernel(const KernelInfo& kernel);
  /// Above the last good picture. Empty text clears it.
  void show_error(const QString& text);
  /// In place of the picture, while there is no result.
  void show_notice(const QString& text);

  [[nodiscard]] const SharedResult& result() const { return result_; }
  [[nodiscard]] const Extras& wanted_extras() const { return views_.at(view_).extras; }
  [[nodiscard]] const std::string& view_name() const { return views_.at(view_).name; }
  [[nodiscard]] const FigureWidget& picture() const { return *picture_; }

 signals:
  /// The user has opened a view of steps.
  void trace_wanted();
  /// The user has opened a view that needs more than the result on show has.
  void extras_wanted();
  /// The user wants the table on show in a file.
  void save_requested();

 private:
  void show_tab();

  std::vector<View> views_;
  std::size_t view_ = 0;
  SharedResult result_;
  QTabBar* tabs_;
  StepPlayer* player_;
  QLabel* error_;
  QStackedWidget* pages_;
  FigureWidget* picture_;
  SourceView* source_;
  SheetPage* sheet_;
};

}  // namespace gx::ui
