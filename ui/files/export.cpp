#include "ui/files/export.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImage>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "compute/core/errors.h"
#include "compute/core/far_elements.h"
#include "ui/drawing/printable.h"
#include "ui/files/save_file.h"

namespace gx::ui {
namespace {

QString format_of(const std::string& path) {
  return path == "-" ? "png" : QFileInfo(qt(path)).suffix().toLower();
}

/// For a file's properties, which have one even where the picture has none.
QString title_of(const Figure& figure, const ExportOptions& options) {
  return options.title && !options.title->isEmpty() ? *options.title : figure.title;
}

void paint_on(QPaintDevice& device, Figure figure, const ExportOptions& options, double scale = 1) {
  if (options.bare) figure.title = figure.caption = figure.origin = QString();
  figure.title = options.title.value_or(figure.title);
  const double growth = options.font_points / usual_font_points;
  const auto paint = [&](QPaintDevice& target) {
    Canvas canvas(target, *options.theme, options.viewpoint, scale * growth);
    paint_figure(canvas, QSizeF(options.size) / growth, figure, Framing::standalone);
  };
  if (QImage scrap(1, 1, QImage::Format_RGB32); figure.is_far) Rehearsal::perfect([&] { paint(scrap); });
  paint(device);
}

void write_png(QBuffer& buffer, const Figure& figure, const ExportOptions& options) {
  QImage image = render_figure(figure, options);
  image.setText("Title", printable(title_of(figure, options)));
  if (!image.save(&buffer, "PNG")) throw InputError("the picture could not be encoded as PNG");
}

void write_pdf(QBuffer& buffer, const Figure& figure, const ExportOptions& options) {
  QPdfWriter writer(&buffer);
  writer.setTitle(printable(title_of(figure, options)));
  writer.setCreator("GPU Explorer");
  writer.setResolution(pixels_per_inch);
  writer.setPageSize(
      QPageSize(QSizeF(options.size) / pixels_per_inch, QPageSize::Inch, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
  paint_on(writer, figure, options);
}

void write_svg(QBuffer& buffer, const Figure& figure, const ExportOptions& options) {
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(pixels_per_inch);
  generator.setSize(options.size);
  generator.setViewBox(QRect({}, options.size));
  generator.setTitle(title_of(figure, options).toHtmlEscaped());  // Qt writes these two as they are
  generator.setDescription(figure.caption.toHtmlEscaped());
  paint_on(generator, figure, options);
  // Qt lets control characters through, and names one font, which the reader may not have.
  buffer.buffer() = printable(QString::fromUtf8(buffer.data()))
                        .replace(QRegularExpression(R"(font-family="[^"]*(?<!Mono)\K(?="))"), ", sans-serif")
                        .replace(R"(Mono")", R"(Mono, monospace")")
                        .toUtf8();
}

}  // namespace

const std::vector<NamedTheme>& named_themes() {
  static const std::vector<NamedTheme> themes{
      {"light", &light_theme()}, {"dark", &dark_theme()}, {"print", &print_theme()}};
  return themes;
}

double largest_font_points(QSize size) {
  return std::floor(usual_font_points * std::min(1.0 * size.width() / smallest_picture.width(),
                                                 1.0 * size.height() / smallest_picture.height()));
}

QImage render_figure(const Figure& figure, const ExportOptions& options) {
  QImage image(options.size * options.scale, QImage::Format_RGB32);
  if (image.isNull()) throw InputError("there is not enough memory for a picture of that size");
  image.fill(options.theme->surface);
  paint_on(image, figure, options, options.scale);
  return image;
}

QByteArray encode_figure(const Figure& figure, const QString& format, const ExportOptions& options) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (format == "png") write_png(buffer, figure, options);
  if (format == "pdf") write_pdf(buffer, figure, options);
  if (format == "svg") write_svg(buffer, figure, options);
  return buffer.data();
}

void require_picture_path(const std::string& path) {
  if (!QStringList{"png", "pdf", "svg"}.contains(format_of(path))) {
    throw InputError("cannot save a picture as " + path + "; end its name in .png, .pdf or .svg");
  }
  require_writable(path);
}

// Into memory first, since Qt's writers do not report a full disk.
void save_figure(const Figure& figure, const std::string& path, const ExportOptions& options) {
  require_picture_path(path);
  const QByteArray bytes = encode_figure(figure, format_of(path), options);
  save_file(path, std::string_view(bytes.constData(), bytes.size()));
}

}  // namespace gx::ui
