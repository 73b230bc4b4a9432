#include "widgets/look/text.h"

#include <QObject>
#include <cmath>

namespace pilotage {

QString shortNumber(double value) {
  const double size = std::abs(value);
  if (size >= 999.5e6) return QString::number(value / 1e9, 'g', 3) + "G";
  if (size >= 999.5e3) return QString::number(value / 1e6, 'g', 3) + "M";
  return size >= 999.5 ? QString::number(value / 1e3, 'g', 3) + "k" : QString::number(value, 'g', 3);
}

QString percent(double share) {
  return QString::number(std::round(share * 1000) / 10) + "%";
}

QString duration(double seconds) {
  const qint64 whole = std::llround(seconds);
  if (whole < 60) return QObject::tr("%1 s").arg(whole);
  if (whole < 3600) return QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
  return QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60, 2, 10, QChar('0'));
}

QString sentence(const Problem& problem) {
  return QString::fromStdString(problem.path + ": " + problem.message + ".");
}

QString heading(const std::string& name) {
  const QString words = QString::fromStdString(name).replace('_', ' ');
  return words.left(1).toUpper() + words.mid(1);
}

}  // namespace pilotage
