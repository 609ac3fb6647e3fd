#include "ui/charts/counts_table.h"

#include <span>

#include "ui/charts/count_columns.h"
#include "ui/drawing/controls.h"

namespace gx::ui {
namespace {

constexpr double least_row_height = 23;
constexpr double key_height = 22;
constexpr double margin = 8;
/// Less than this share of a bar is not called waste.
constexpr double slight = 0.05;

/// One line, or a kernel that has none.
struct Entry {
  const CountedKernel* kernel = nullptr;
  const CountedLine* line = nullptr;

  [[nodiscard]] const Counts& counts() const { return line != nullptr ? line->counts : kernel->total; }
  auto operator<=>(const Entry&) const = default;
};

struct Column {
  const CountColumn* kind = nullptr;
  double longest = 0;
};

QColor needed_colour(const Theme& theme) { return theme.series(0); }
QColor wasted_colour(const Theme& theme) { return theme.series(1); }

QString text_of(const gx::Finding& finding) {
  constexpr qsizetype longest = 600;
  return QString(finding.is_error() ? "✗ Error, " : "! Warning, ") +
         qt(name_of(finding.kind) + ": " + finding.message).simplified().left(longest);
}

class Table {
 public:
  Table(Canvas& canvas, double width, const std::vector<CountedKernel>& kernels)
      : canvas_(canvas), width_(width) {
    for (const CountedKernel& kernel : kernels) {
      if (kernel.lines.empty()) entries_.push_back({&kernel});
      for (const CountedLine& line : kernel.lines) {
        entries_.push_back({&kernel, &line});
        number_width_ =
            std::max(number_width_, Canvas::text_width(line.number, {.pixels = 12, .code = true}));
      }
    }
    number_width_ = std::min(number_width_, width / 6) + margin;
    for (const CountColumn& kind : count_columns()) {
      Column column{&kind};
      bool has_something_to_say = false;
      for (const CountedKernel& kernel : kernels) {
        column.longest = std::max(column.longest, kind.bar(kernel.total).all);
        has_something_to_say = has_something_to_say || is_worth_showing(kind, kernel.total);
      }
      if (has_something_to_say) columns_.push_back(column);
    }
    const auto count = static_cast<double>(std::max<std::size_t>(1, columns_.size()));
    column_width_ =
        width * (number_width_ > margin ? std::min(0.2, 0.56 / count) : std::min(0.3, 0.76 / count));
  }

  void draw(QRectF area, const QString& heading) {
    draw_headings(take_top(area, columns_.empty() ? 0 : 20), heading);
    const bool fits = fitting(entries_, area.height()).size() == entries_.size();
    const bool has_key =
        !columns_.empty() && height_of(entries_, least_row_height) + key_height <= area.height();
    QRectF foot = take_bottom(area, fits && !has_key ? 0 : key_height);
    const std::vector<Entry> shown = fits ? entries_ : choose_page(foot, area.height());
    if (foot.height() > 0 && !columns_.empty()) draw_key(foot);

    double height = 34;
    while (height > least_row_height && height_of(shown, height) > area.height()) --height;
    canvas_.painter().save();
    canvas_.painter().setClipRect(area.adjusted(0, 0, margin, 0));  // even one row may be too tall
    const CountedKernel* kernel = nullptr;
    for (const Entry& entry : shown) {
      if (std::exchange(kernel, entry.kernel) != entry.kernel) draw_kernel(take_top(area, height), *kernel);
      if (entry.line != nullptr) draw_line(area, height, *entry.line);
    }
    canvas_.painter().restore();
  }

 private:
  static bool is_worth_showing(const CountColumn& kind, const Counts& counts) {
    const CountColumn::Bar bar = kind.bar(counts);
    return bar.all > 0 && kind.number(bar) != "0%";
  }

  [[nodiscard]] double height_of(const gx::Finding& finding) const {
    return Canvas::paragraph_height(width_ - number_width_ - 2 * margin, text_of(finding), {.pixels = 12}) +
           6;
  }

  [[nodiscard]] double height_of(const Entry& entry, double row_height) const {
    if (entry.line == nullptr) return 0;
    for (const gx::Finding& finding : entry.line->findings) row_height += height_of(finding);
    return row_height;
  }

  [[nodiscard]] double height_of(std::span<const Entry> entries, double row_height) const {
    std::set<const CountedKernel*> kernels;
    double height = 0;
    for (const Entry& entry : entries)
      height += height_of(entry, row_height) + (kernels.insert(entry.kernel).second ? row_height : 0);
    return height;
  }

  /// As many of the first as there is room for, and at least one.
  [[nodiscard]] std::span<const Entry> fitting(std::span<const Entry> entries, double room) const {
    std::size_t count = std::min<std::size_t>(1, entries.size());
    while (count < entries.size() && height_of(entries.first(count + 1), least_row_height) <= room) ++count;
    return entries.first(count);
  }

  /// Errors come first, and then the longest bars, with their waste counted twice.
  [[nodiscard]] double weight_of(const Entry& entry) const {
    double weight = 0;
    for (const Column& column : columns_) {
      const CountColumn::Bar bar = column.kind->bar(entry.counts());
      weight = std::max(weight, (bar.all + bar.wasted) / column.longest);
    }
    if (entry.line == nullptr || entry.line->findings.empty()) return weight;
    return weight + (std::ranges::any_of(entry.line->findings, &gx::Finding::is_error) ? 4 : 2);
  }

  /// The viewpoint's choice is a page, and page 0 has those that matter most.
  std::vector<Entry> choose_page(QRectF& foot, double room) {
    std::vector<std::span<const Entry>> pages;
    for (std::span<const Entry> rest = entries_; !rest.empty(); rest = rest.subspan(pages.back().size()))
      pages.push_back(fitting(rest, room));
    const Index page = std::min(canvas_.viewpoint().choice.value_or(0), std::ssize(pages));

    std::vector<Entry> heaviest = entries_;
    std::ranges::stable_sort(heaviest, std::greater(), [&](const Entry& entry) { return weight_of(entry); });
    const std::span<const Entry> chosen = page == 0 ? fitting(heaviest, room) : pages[page - 1];
    std::vector<Entry> shown(chosen.begin(), chosen.end());
    std::ranges::sort(shown);

    const QString where =
        page == 0 ? QString("The %1 of %2 rows that matter most").arg(shown.size()).arg(entries_.size())
                  : QString("Page %1 of %2").arg(page).arg(pages.size());
    const TextStyle style{.pixels = 12, .colour = canvas_.theme().muted, .align = align_left};
    if (page > 0) draw_button(canvas_, foot, "Back", Choose{page - 1});
    if (page < std::ssize(pages))
      draw_button(canvas_, foot, page == 0 ? "Show all" : "Next", Choose{page + 1});
    canvas_.text(take_left(foot, Canvas::text_width(where, style) + 2 * margin).translated(4, 0), where,
                 style);
    return shown;
  }

  QRectF take_cells(QRectF& row) const { return take_right(row, column_width_ * columns_.size()); }

  void draw_headings(QRectF row, const QString& first) {
    QRectF cells = take_cells(row);
    canvas_.text(row, first, {.pixels = 12, .colour = canvas_.theme().muted, .align = align_left});
    for (const Column& column : columns_) {
      const QRectF cell = take_left(cells, column_width_).adjusted(margin, 0, 0, 0);
      const TextStyle style{.pixels = 12, .colour = canvas_.theme().muted, .align = align_left, .bold = true};
      QString heading = column.kind->heading;
      if (Canvas::text_width(heading, style) > cell.width() - margin) heading = column.kind->brief;
      canvas_.text(cell, heading, style);
      canvas_.tip(cell, column.kind->meaning);
    }
  }

  void draw_key(QRectF row) {
    const Theme& theme = canvas_.theme();
    const TextStyle style{.pixels = 12, .colour = theme.muted, .align = align_left};
    for (const auto& [label, colour] :
         {std::pair("wasted; 2× is twice the fewest possible", wasted_colour(theme)),
          std::pair("needed", needed_colour(theme))}) {
      const double width = Canvas::text_width(label, style) + 32;
      if (row.width() < width) return;
      QRectF item = take_right(row, width);
      canvas_.box(centred(take_left(item, 30), {16, 8}).translated(3, 0), colour, 2);
      canvas_.text(item, label, style);
    }
  }

  void draw_bars(QRectF& row, const Counts& counts, bool is_total) {
    const Theme& theme = canvas_.theme();
    QRectF cells = take_cells(row);
    for (const auto& [kind, longest] : columns_) {
      QRectF cell = take_left(cells, column_width_).adjusted(margin, 0, -margin / 2, 0);
      if (!is_worth_showing(*kind, counts)) continue;
      canvas_.tip(cell, kind->tip(counts));
      const CountColumn::Bar bar = kind->bar(counts);
      const TextStyle style{.pixels = 12, .align = align_left, .bold = is_total};
      cell.adjust(0, 1, 0, -3);
      QRectF words = take_top(cell, 14 + (cell.height() - 19) / 3);
      const QString number = kind->number(bar);
      canvas_.text(words, number, style);
      take_left(words, Canvas::text_width(number, style) + 6);
      const TextStyle alarm{.pixels = 12, .colour = theme.bad, .align = align_left, .bold = true};
      if (bar.wasted > slight * bar.all &&
          Canvas::text_width(kind->waste(bar), alarm) < words.width() + margin)
        canvas_.text(words.adjusted(0, 0, margin, 0), kind->waste(bar), alarm);

      cell.setWidth(std::max(2.0, cell.width() * bar.all / longest));
      canvas_.box(take_right(cell, cell.width() * bar.wasted / bar.all), wasted_colour(theme));
      canvas_.box(cell, theme.tint(needed_colour(theme), kind->is_pale ? 0.4 : 1));
    }
  }

  void draw_kernel(QRectF row, const CountedKernel& kernel) {
    const Theme& theme = canvas_.theme();
    canvas_.box(row.adjusted(0, 0.5, 0, -0.5), theme.tint(theme.line, 0.4), 3);
    if (kernel.total.warp_instructions > 0) draw_bars(row, kernel.total, true);
    canvas_.tip(row, (kernel.name + '\n' + kernel.detail).trimmed());
    take_left(row, margin);
    const TextStyle bold{.align = align_left, .bold = true};
    canvas_.text(row, kernel.name, bold);
    take_left(row, Canvas::text_width(kernel.name, bold) + margin);
    const TextStyle plain{.pixels = 12, .colour = theme.muted, .align = align_left};
    if (row.width() > 90)
      canvas_.text(row, cut_to(row.width(), kernel.detail, text_font(plain.pixels)), plain);
  }

  void draw_line(QRectF& area, double height, const CountedLine& line) {
    const Theme& theme = canvas_.theme();
    const bool has_error = std::ranges::any_of(line.findings, &gx::Finding::is_error);
    QRectF whole = take_top(area, height_of(Entry{nullptr, &line}, height));
    if (!line.findings.empty())
      canvas_.box(whole.adjusted(0, 1, 0, -1), theme.tint(has_error ? theme.bad : theme.accent, 0.1), 3);
    canvas_.line(whole.bottomLeft(), whole.bottomRight(), theme.tint(theme.line, 0.6));
    QRectF row = take_top(whole, height);
    if (line.counts.warp_instructions > 0) draw_bars(row, line.counts, false);
    if (!line.number.isEmpty()) canvas_.tip(row, QString("Line %1\n%2").arg(line.number, line.source));
    canvas_.text(take_left(row, number_width_), line.number, {12, theme.muted, align_right, false, true});
    take_left(row, margin);
    draw_source(row, line.source);
    whole.adjust(number_width_ + margin, 0, -margin, 0);
    for (const gx::Finding& finding : line.findings) {
      const QRectF strip = take_top(whole, height_of(finding));
      canvas_.paragraph(strip, text_of(finding),
                        {12, finding.is_error() ? theme.bad : theme.text, Qt::AlignLeft | Qt::AlignTop});
      canvas_.tip(strip, qt(finding.text()));
    }
  }

  /// A long line takes two, where the row is tall enough.
  void draw_source(QRectF row, QString source) {
    const TextStyle style{.pixels = 12, .align = align_left, .code = true};
    const auto letters = static_cast<qsizetype>((row.width() - 1) / Canvas::text_width("x", style));
    const qsizetype gap = source.lastIndexOf(' ', letters);
    if (row.height() >= 30 && source.size() > letters && gap > 0) {
      row = centred(row, {row.width(), 28});
      canvas_.text(take_top(row, 14), source.left(gap), style);
      source = " " + source.mid(gap);
    }
    canvas_.text(row, cut_to(row.width(), source, code_font(style.pixels)), style);
  }

  /// The canvas would shrink it first, and rows in several sizes are hard to read down.
  static QString cut_to(double width, const QString& text, const QFont& font) {
    return QFontMetricsF(font).elidedText(text, Qt::ElideRight, width - 1);
  }

  Canvas& canvas_;
  double width_;
  std::vector<Entry> entries_;
  std::vector<Column> columns_;
  double number_width_ = 0;
  double column_width_ = 0;
};

}  // namespace

void draw_counts_table(Canvas& canvas, QRectF area, const std::vector<CountedKernel>& kernels,
                       const QString& heading) {
  if (kernels.empty()) return canvas.notice(area, "There is nothing to count.");
  Table(canvas, area.width(), kernels).draw(area, heading);
}

}  // namespace gx::ui
