#include "widgets/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace pilotage {
namespace {

// clang-format off
const Theme kLight{false, 0xF3F5F8, 0xFFFFFF, 0xDCE2EA, 0x17212E, 0x5B6879, 0xA9B3C0, 0x0B6BB5, 0xFFFFFF, 0xE4F0FA,
                   0x00805E, 0xC24E00, {0x0072B2, 0xE08A00, 0x009E73, 0xCC69A1, 0x45A6DD, 0xD55E00, 0x6B7280}};
const Theme kDark{true, 0x0F141B, 0x181F29, 0x2A3442, 0xE6EBF2, 0x96A3B4, 0x566274, 0x56B4E9, 0x08131D, 0x1E3347,
                  0x35C79B, 0xFF8B4A, {0x56B4E9, 0xF0AE2E, 0x2FC59B, 0xE393C0, 0xF0E442, 0xFF8040, 0xA5B0BF}};
// clang-format on

const Theme* current = &kLight;

QPalette paletteOf(const Theme& colours) {
  QPalette palette(colours.panel, colours.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, colours.text);
    palette.setColor(QPalette::Disabled, role, colours.faint);
  }
  palette.setColor(QPalette::Base, colours.panel);
  palette.setColor(QPalette::AlternateBase, colours.window);
  palette.setColor(QPalette::Highlight, colours.accent);
  palette.setColor(QPalette::HighlightedText, colours.onAccent);
  palette.setColor(QPalette::PlaceholderText, colours.faint);
  palette.setColor(QPalette::Link, colours.accent);
  return palette;
}

QString styleSheetOf(const Theme& colours) {
  QFile file(":/theme.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  const std::initializer_list<std::pair<const char*, QColor>> names = {
      {"@window", colours.window}, {"@panel", colours.panel},       {"@border", colours.border},
      {"@text", colours.text},     {"@muted", colours.muted},       {"@faint", colours.faint},
      {"@accent", colours.accent}, {"@onAccent", colours.onAccent}, {"@tint", colours.tint},
      {"@bad", colours.bad}};
  for (const auto& [name, colour] : names) sheet.replace(name, colour.name());
  return sheet;
}

}  // namespace

const Theme& theme() {
  return *current;
}

const Theme& lightTheme() {
  return kLight;
}

void applyTheme(bool dark) {
  current = dark ? &kDark : &kLight;
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
  QApplication::setFont(uiFont(13));
  QApplication::setPalette(paletteOf(*current));
  qApp->setStyleSheet(styleSheetOf(*current));
}

QColor withAlpha(QColor colour, double alpha) {
  colour.setAlphaF(static_cast<float>(alpha));
  return colour;
}

QFont uiFont(int pixels, QFont::Weight weight) {
  QFont font(QStringList{"Inter", "Ubuntu"});
  font.setStyleHint(QFont::SansSerif);
  font.setPixelSize(pixels);
  font.setWeight(weight);
  return font;
}

}  // namespace pilotage
