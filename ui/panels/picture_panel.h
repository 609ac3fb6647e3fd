#pragma once

#include <QFrame>

#include "ui/widgets/figure_widget.h"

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
  /// Opens the next tab, or with -1 the one before. Returns false at either end.
  bool advance(int direction);
  void open_last_tab();
  /// Opens a view afresh, and forgets the result.
  void start_over(const std::string& view);
  /// Shows this in the place of the views, until it is given nothing.
  void cover(std::optional<Figure> figure);
  /// A lesson's text takes the caption's place.
  void set_told(bool told);
  void choose(std::optional<Index> option) { picture_->choose(option); }
  void set_tabs_wanted(bool wanted);
  void show_kernel(const Result& result);
  /// In place of the picture, while there is no result.
  void show_notice(const QString& text);

  [[nodiscard]] const SharedResult& result() const { return result_; }
  [[nodiscard]] const Extras& wanted_extras() const { return views_.at(view_).extras; }
  [[nodiscard]] const std::string& view_name() const { return views_.at(view_).name; }
  [[nodiscard]] const FigureWidget& picture() const { return *picture_; }
  [[nodiscard]] StepPlayer& player() const { return *player_; }

 signals:
  void view_changed();
  /// The user has opened a view of steps.
  void trace_wanted();
  /// The user has opened a view that needs more than the result on show has.
  void extras_wanted();
  /// The user wants the table on show in a file.
  void save_requested();

 private:
  void enter_tab();
  void show_tab();

  std::vector<View> views_;
  std::size_t view_ = 0;
  SharedResult result_;
  std::optional<Figure> cover_;
  bool tabs_wanted_ = true;
  /// The tabs and the player.
  QWidget* heading_;
  QTabBar* tabs_;
  StepPlayer* player_;
  QStackedWidget* pages_;
  FigureWidget* picture_;
  SourceView* source_;
  SheetPage* sheet_;
};

}  // namespace gx::ui
