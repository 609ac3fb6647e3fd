#include "ui/drawing/theme.h"

#include <algorithm>
#include <cmath>

namespace gx::ui {
namespace {

QColor blend(const QColor& from, const QColor& to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<int>(std::lround(std::lerp(a, b, share)));
  };
  return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

}  // namespace

QColor Theme::tint(const QColor& colour, double strength) const { return blend(surface, colour, strength); }

QColor Theme::diverging(double value) const {
  if (std::isnan(value)) return muted;
  return tint(series(value < 0 ? 1 : 0), 0.06 + 0.94 * std::min(1.0, std::abs(value)));
}

const Theme& light_theme() {
  static const Theme theme{.window = 0xF1F3F6,
                           .surface = 0xFFFFFF,
                           .line = 0xD9DEE6,
                           .text = 0x1B2230,
                           .muted = 0x5B6577,
                           .accent = 0x0B66C3,
                           .good = 0x00704F,
                           .bad = 0xB83A00,
                           .palette = {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x8C8C3A}};
  return theme;
}

const Theme& dark_theme() {
  static const Theme theme{.dark = true,
                           .window = 0x12151A,
                           .surface = 0x1C2027,
                           .line = 0x363D49,
                           .text = 0xE7EAF0,
                           .muted = 0x9CA6B6,
                           .accent = 0x62AEF7,
                           .good = 0x4FD1A5,
                           .bad = 0xFF8F5C,
                           .palette = {0x3D9BE0, 0xF0AE28, 0x1FBF91, 0xDD8DB9, 0x9AD7F7, 0xF0772A, 0xE3D84A}};
  return theme;
}

const Theme& print_theme() {
  static const Theme theme{.window = 0xF4F4F4,
                           .surface = 0xFFFFFF,
                           .line = 0xB4B4B4,
                           .text = Qt::black,
                           .muted = 0x303030,
                           .accent = 0x004C8C,
                           .good = 0x005A3C,
                           .bad = 0x9C2F00,
                           .palette = {0x005A8F, 0xC48400, 0x007D5B, 0xB0578A, 0x3A97CC, 0xB04A00, 0x6B6B26}};
  return theme;
}

Theme for_projector(Theme theme) {
  theme.line = blend(theme.line, theme.text, 0.15);
  theme.muted = blend(theme.muted, theme.text, 0.4);
  theme.stroke = 1.4;
  return theme;
}

QColor sequential_colour(double value) {
  constexpr std::array<QRgb, 9> stops{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                                      0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
  if (std::isnan(value)) return Qt::gray;
  const double place = std::clamp(value, 0.0, 1.0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops.at(below), stops.at(below + 1), place - static_cast<double>(below));
}

QColor ink_on(const QColor& background) {
  return qGray(background.rgb()) > 125 ? QColor(0x11151C) : QColor(Qt::white);
}

QFont text_font(int pixels, bool bold) {
  QFont font({QStringLiteral("Inter"), QStringLiteral("DejaVu Sans")});
  font.setPixelSize(pixels);
  font.setWeight(bold ? QFont::Bold : QFont::Normal);
  return font;
}

QFont code_font(int pixels) {
  QFont font(QStringLiteral("DejaVu Sans Mono"));
  font.setStyleHint(QFont::Monospace);
  font.setPixelSize(pixels);
  return font;
}

}  // namespace gx::ui
