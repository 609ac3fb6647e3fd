#include "ui/widgets/sheet_widget.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

#include <numeric>
#include <set>

#include "compute/io/text/cells.h"
#include "compute/io/text/numbers.h"
#include "ui/drawing/sheet.h"
#include "ui/widgets/style.h"

namespace gx::ui {

namespace {

/// A spreadsheet reads what is pasted by the user's own conventions, and would take 1.234 for a thousand.
QString with_local_point(QString cell) {
  return parse_real(cell.toStdString()) ? cell.replace(".", QLocale().decimalPoint()) : cell;
}

}  // namespace

class SheetModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  [[nodiscard]] Index source_row(int row) const { return order_.at(row); }
  void set_sheet(Sheet sheet) {
    beginResetModel();
    sheet_ = std::move(sheet);
    order_.resize(std::min(sheet_.rows, SheetWidget::most_rows));
    std::iota(order_.begin(), order_.end(), 0);
    numeric_.clear();
    for (std::size_t column = 0; column < sheet_.header.size(); ++column)
      numeric_.push_back(is_numeric(sheet_, column));
    endResetModel();
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(sheet_.header.size());
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const auto cell = [&] { return sheet_.cell(order_[index.row()], index.column()); };
    if (role == Qt::DisplayRole) return cell_text(cell());
    if (role == Qt::EditRole) return qt(cell());
    if (role == Qt::ToolTipRole && !cell().empty()) return "<p>" + qt(cell()).toHtmlEscaped() + "</p>";
    return role == Qt::TextAlignmentRole ? alignment(index.column()) : QVariant();
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (section >= (orientation == Qt::Vertical ? rowCount({}) : columnCount({}))) return {};
    if (orientation == Qt::Vertical)
      return role == Qt::DisplayRole ? QVariant(order_[section] + 1) : QVariant();
    if (role == Qt::TextAlignmentRole) return alignment(section);
    return role == Qt::DisplayRole ? qt(sheet_.header[section]) : QVariant();
  }

  /// Numbers by value, then text, and empty cells last in either direction.
  void sort(int column, Qt::SortOrder direction) override {
    if (column < 0 || column >= columnCount({})) return;
    std::vector<std::tuple<int, double, std::string>> keys;
    for (Index row = 0; row < std::ssize(order_); ++row) {
      std::string cell = sheet_.cell(row, column);
      const double number = parse_real(cell).value_or(NAN);
      const int kind = !std::isnan(number) ? 0 : cell.empty() ? 2 : 1;
      keys.emplace_back(kind, kind == 0 ? number : 0, kind == 0 ? std::string() : std::move(cell));
    }
    beginResetModel();
    std::ranges::stable_sort(order_, [&](int a, int b) {
      const bool reversed = direction == Qt::DescendingOrder && std::get<0>(keys[a]) == std::get<0>(keys[b]);
      return reversed ? keys[b] < keys[a] : keys[a] < keys[b];
    });
    endResetModel();
  }

 private:
  [[nodiscard]] QVariant alignment(int column) const {
    return static_cast<int>(numeric_[column] ? align_right : align_left);
  }

  Sheet sheet_;
  std::vector<int> order_;
  std::vector<bool> numeric_;
};

SheetWidget::SheetWidget() : model_(new SheetModel(this)) {
  setModel(model_);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  horizontalHeader()->setResizeContentsPrecision(50);
  horizontalHeader()->setHighlightSections(false);
  verticalHeader()->setDefaultSectionSize(24);
  verticalHeader()->setDefaultAlignment(align_right);
  verticalHeader()->setHighlightSections(false);
  setSortingEnabled(true);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
}

void SheetWidget::set_sheet(Sheet sheet) {
  if (sheet.header != model_->sheet().header) horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  model_->set_sheet(std::move(sheet));
  model_->sort(horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
  resizeColumnsToContents();
}

void SheetWidget::changeEvent(QEvent* event) {
  QTableView::changeEvent(event);
  if (event->type() != QEvent::FontChange) return;
  verticalHeader()->setDefaultSectionSize(qRound(24 * current_zoom()));
  resizeColumnsToContents();
}

Index SheetWidget::source_row(const QModelIndex& cell) const { return model_->source_row(cell.row()); }

void SheetWidget::keyPressEvent(QKeyEvent* event) {
  if (!event->matches(QKeySequence::Copy)) return QTableView::keyPressEvent(event);
  std::set<int> rows;
  std::set<int> columns;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) rows.insert(row);
    for (int column = range.left(); column <= range.right(); ++column) columns.insert(column);
  }
  const auto line = [&](const std::function<QVariant(int)>& cell) {
    QStringList cells;
    for (const int column : columns) {
      const QString text = cell(column).toString().simplified();
      cells << (looks_like_formula(text.toStdString()) ? "'" + text : text);
    }
    return cells.join('\t') + '\n';
  };
  const auto title = [&](int column) { return model_->headerData(column, Qt::Horizontal, Qt::DisplayRole); };
  QString text = rows.size() * columns.size() > 1 ? line(title) : QString();
  for (const int row : rows)
    text += line([&](int column) {
      return with_local_point(model_->index(row, column).data(Qt::EditRole).toString());
    });
  QGuiApplication::clipboard()->setText(text);
}

}  // namespace gx::ui
