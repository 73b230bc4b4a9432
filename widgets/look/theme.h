#pragma once

#include <QColor>
#include <QFont>
#include <array>

namespace pilotage {

struct Theme {
  /// Series and vehicles take these in turn. They follow Okabe and Ito, whose hues colour-blind readers tell apart.
  QColor seriesColour(size_t index) const { return series[index % series.size()]; }
  /// One of two colours, by whether this theme is dark.
  QColor pick(QRgb onLight, QRgb onDark) const { return {dark ? onDark : onLight}; }

  bool dark = false;
  QColor window;
  QColor panel;
  QColor border;
  QColor text;
  QColor muted;
  QColor faint;
  QColor accent;
  QColor onAccent;
  QColor tint;
  QColor good;
  QColor bad;
  std::array<QColor, 7> series;
};

const Theme& theme();
/// For what is printed, whichever theme is current.
const Theme& lightTheme();

/// Restyles the whole application. Widgets that paint themselves get a `PaletteChange` event.
void applyTheme(bool dark);

QColor withAlpha(QColor colour, double alpha);
QFont uiFont(int pixels, QFont::Weight weight = QFont::Normal);

}  // namespace pilotage
