#include "ui/lessons/materials.h"

#include <QImage>
#include <QRegularExpression>
#include <QSvgRenderer>

#include "compute/core/errors.h"
#include "compute/core/sources.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "ui/drawing/printable.h"
#include "ui/drawing/qformat.h"
#include "ui/session/writing.h"

namespace gx::ui {
namespace {

constexpr Index largest_file = 1 << 24;

const std::string_view* our_source(const QString& name) {
  const auto found = embedded_sources().find("compute/labs/" + name.toStdString());
  return found == embedded_sources().end() ? nullptr : &found->second;
}

/// On white, since a picture knows nothing of the dark theme.
QRectF plate_for(const Canvas& canvas, const QRectF& area, QSizeF size) {
  const QRectF place = centred(area, size.scaled(area.size(), Qt::KeepAspectRatio));
  canvas.box(place, Qt::white, 6);
  return place;
}

void draw_listing(const Canvas& canvas, QRectF area, const QStringList& lines, const std::set<int>& marked) {
  const Theme& theme = canvas.theme();
  const int count = static_cast<int>(lines.size());
  const int top = marked.empty() ? 1 : *marked.begin();
  const int span = (marked.empty() ? count : *marked.rbegin()) - top + 1;
  const double height = std::clamp(area.height() / std::min(count, span + 6), 14.0, 23.0);
  const int room = std::min(count, static_cast<int>(area.height() / height + 0.01));
  const int first = std::clamp(top - std::max(0, room - span) / 2, 1, count - room + 1);
  const int pixels = static_cast<int>(height * 0.72);
  for (int number = first; number < first + room; ++number) {
    QRectF row = take_top(area, height);
    const bool is_marked = marked.contains(number);
    if (is_marked) canvas.box(row, theme.tint(theme.series(1), 0.2));
    const QColor ink = is_marked || marked.empty() ? theme.text : theme.muted;
    canvas.text(take_left(row, 54).adjusted(0, 0, -12, 0), qformat("{}{}", is_marked ? "▸" : "", number),
                {.pixels = pixels, .colour = ink, .align = align_right, .code = true});
    canvas.text(row, lines[number - 1], {.pixels = pixels, .colour = ink, .align = align_left, .code = true});
  }
}

}  // namespace

QString Materials::path_of(const std::string& key, const QString& name) const {
  const bool is_built_in = ((key == "code" || key == "source") && listings.contains(name)) ||
                           (key == "source" && our_source(name) != nullptr) ||
                           (key == "exercise" && !name.contains(QRegularExpression("[./]"))) ||
                           (key == "picture" && !folder.exists(name) && QFile::exists(":/lessons/" + name));
  const bool names_file = QStringList{"code", "source", "exercise", "picture", "next"}.contains(qt(key));
  return names_file && !is_built_in ? QDir::cleanPath(folder.absoluteFilePath(name)) : QString();
}

Draft Materials::program(const QString& name) const {
  if (!name.endsWith(".cu")) throw InputError("the name of a step's code ends in .cu");
  const std::string file = QFileInfo(name).fileName().toStdString();
  return {.source = listings.contains(name) ? Program{file, {{file, listings.at(name).toStdString()}}}
                                            : read_program(path_of("code", name).toStdString()),
          .is_trusted = is_trusted};
}

Draft Materials::exercise(const QString& name) const {
  const QString path = path_of("exercise", name);
  Draft starter = exercise_starter((path.isEmpty() ? name : path).toStdString());
  starter.is_trusted = path.isEmpty();
  return starter;
}

QString Materials::source(const QString& name) const {
  if (listings.contains(name)) return listings.at(name);
  if (const std::string_view* ours = our_source(name)) return qt(*ours);
  return qt(decode_text(read_file(path_of("source", name).toStdString(), largest_file)));
}

Figure Materials::picture(const QString& name) const {
  const QString path = path_of("picture", name);
  QFile ours(path.isEmpty() ? ":/lessons/" + name : path);
  const QByteArray bytes = ours.fileName().startsWith(':') && ours.open(QIODevice::ReadOnly)
                               ? ours.readAll()
                               : QByteArray::fromStdString(read_file(path.toStdString(), largest_file));
  if (name.endsWith(".svg", Qt::CaseInsensitive) && QSvgRenderer(bytes).isValid()) {
    return {.draw = [bytes](Canvas& canvas, QRectF area) {
      QSvgRenderer drawing(bytes);
      drawing.render(&canvas.painter(), plate_for(canvas, area, drawing.viewBoxF().size()));
    }};
  }
  const QImage image = QImage::fromData(bytes);
  if (image.isNull()) throw InputError(name.toStdString() + " is not a PNG, JPEG or SVG picture");
  return {.draw = [image](Canvas& canvas, QRectF area) {
    canvas.painter().setRenderHint(QPainter::SmoothPixmapTransform);
    canvas.painter().drawImage(plate_for(canvas, area, image.size()), image);
  }};
}

std::set<int> marked_lines(const QString& text, const QString& mark) {
  static const QRegularExpression numbers(R"(^\d[\d\s,-]*$)");
  static const QRegularExpression range(R"((\d+)(?:\s*-\s*(\d+))?)");
  const QStringList lines = text.split('\n');
  std::set<int> marked;
  if (mark.contains(numbers)) {
    for (const QRegularExpressionMatch& match : range.globalMatch(mark)) {
      const int first = match.captured(1).toInt();
      const int last = match.captured(match.lastCapturedIndex()).toInt();
      if (first < 1 || last < first || last > lines.size())
        throw InputError("the code has no lines " + match.captured().toStdString());
      for (int line = first; line <= last; ++line) marked.insert(line);
    }
    return marked;
  }
  for (int line = 1; line <= lines.size(); ++line) {
    if (lines[line - 1].contains(mark)) marked.insert(line);
  }
  if (marked.empty()) throw InputError("no line of the code has " + in_quotes(mark.toStdString()));
  return marked;
}

Figure listing_figure(const QString& name, const QString& text, const std::set<int>& marked) {
  QStringList lines = text.split('\n');
  if (lines.size() > 1 && lines.back().isEmpty()) lines.pop_back();
  for (QString& line : lines) line = printable(line.left(300).remove('\r').replace('\t', "    "));
  return {.title = name, .draw = [lines, marked](Canvas& canvas, QRectF area) {
            draw_listing(canvas, area, lines, marked);
          }};
}

}  // namespace gx::ui
