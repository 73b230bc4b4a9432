#include "widgets/look/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace pilotage {
namespace {

class ThemedIcon : public QIconEngine {
 public:
  ThemedIcon(const QString& name, QColor Theme::*colour) : colour_(colour) {
    if (QFile file(":/icons/" + name + ".svg"); file.open(QIODevice::ReadOnly)) drawing_ = file.readAll();
  }

  QIconEngine* clone() const override { return new ThemedIcon(*this); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    const QColor colour = mode == QIcon::Disabled ? theme().faint
                          : state == QIcon::On    ? theme().accent
                                                  : theme().*colour_;
    QSvgRenderer(QByteArray(drawing_).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap result(size);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    paint(&painter, result.rect(), mode, state);
    return result;
  }

 private:
  QByteArray drawing_;
  QColor Theme::*colour_;
};

}  // namespace

QIcon icon(const QString& name, QColor Theme::*colour) {
  return QIcon(new ThemedIcon(name, colour));
}

}  // namespace pilotage
