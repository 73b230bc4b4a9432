#include "widgets/world/vehicle_painter.h"

#include <QPainterPath>

#include "widgets/look/theme.h"

namespace pilotage {
namespace {

// Each of these draws within ±1 on both axes, facing x, with the brush set to the vehicle's colour.

void drawPlain(QPainter& painter, const QColor& trim, bool round) {
  round ? painter.drawEllipse(QPointF(), 1.0, 1.0) : painter.drawRect(QRectF(-1, -1, 2, 2));
  painter.setBrush(trim);
  painter.drawPolygon(QPolygonF({{0.8, 0}, {0, 0.5}, {0, -0.5}}));
}

void drawSubmarine(QPainter& painter, const QColor& trim) {
  painter.drawPolygon(QPolygonF({{-0.62, 0}, {-0.84, 1}, {-1, 1}, {-0.92, 0}, {-1, -1}, {-0.84, -1}}));
  painter.drawRoundedRect(QRectF(0.36, -1, 0.16, 2), 0.05, 0.15);
  QPainterPath hull({-0.95, 0});
  hull.cubicTo(-0.6, 0.55, -0.4, 0.7, 0, 0.7);
  hull.cubicTo(0.6, 0.7, 1, 0.75, 1, 0);
  hull.cubicTo(1, -0.75, 0.6, -0.7, 0, -0.7);
  hull.cubicTo(-0.4, -0.7, -0.6, -0.55, -0.95, 0);
  painter.drawPath(hull);
  painter.setBrush(trim);
  painter.drawEllipse(QPointF(0.2, 0), 0.26, 0.24);
}

void drawBoat(QPainter& painter, const QColor& trim) {
  QPainterPath hull({-1, 0.8});
  hull.cubicTo(-0.2, 1.1, 0.6, 1, 1, 0);
  hull.cubicTo(0.6, -1, -0.2, -1.1, -1, -0.8);
  hull.closeSubpath();
  painter.drawPath(hull);
  painter.setBrush(trim);
  painter.drawRoundedRect(QRectF(-0.45, -0.45, 0.65, 0.9), 0.1, 0.2);
}

void drawWheels(QPainter& painter, const QColor& trim, std::initializer_list<double> axles, double length) {
  for (const double axle : axles) {
    for (const double side : {-1.0, 0.62}) painter.fillRect(QRectF(axle - length / 2, side, length, 0.38), trim);
  }
}

void drawCar(QPainter& painter, const QColor& trim) {
  drawWheels(painter, trim, {-0.58, 0.55}, 0.44);
  painter.drawPolygon(QPolygonF({{1, 0.4}, {0.75, 0.66}, {-1, 0.66}, {-1, -0.66}, {0.75, -0.66}, {1, -0.4}}));
  painter.setBrush(trim);
  painter.drawEllipse(QPointF(0.36, 0), 0.17, 0.32);
}

void drawRover(QPainter& painter, const QColor& trim) {
  painter.drawEllipse(QPointF(), 1.0, 1.0);
  for (const double side : {-0.88, 0.58}) painter.fillRect(QRectF(-0.38, side, 0.76, 0.3), trim);
  painter.setBrush(trim);
  painter.drawPolygon(QPolygonF({{0.85, 0}, {0.35, 0.3}, {0.35, -0.3}}));
}

void drawTruck(QPainter& painter, const QColor& trim) {
  drawWheels(painter, trim, {-0.72, -0.42, 0.7}, 0.22);
  painter.drawRect(QRectF(-1, -0.9, 1.42, 1.8));
  painter.drawRoundedRect(QRectF(0.5, -0.82, 0.5, 1.64), 0.1, 0.3);
  painter.fillRect(QRectF(0.78, -0.66, 0.12, 1.32), trim);
  for (const double rib : {-0.65, -0.3, 0.05}) painter.drawLine(QLineF(rib, -0.9, rib, 0.9));
}

void drawDrone(QPainter& painter, const QColor& trim) {
  for (const double x : {-0.45, 0.45}) {
    for (const double y : {-0.45, 0.45}) painter.drawEllipse(QPointF(x, y), 0.37, 0.37);
  }
  painter.setBrush(trim);
  painter.drawPolygon(QPolygonF({{0.55, 0}, {-0.3, 0.28}, {-0.3, -0.28}}));
}

}  // namespace

void paintVehicle(QPainter& painter, const Camera& camera, const VehicleSpec& spec, const Pose& pose,
                  const QColor& colour) {
  constexpr double kSmallestReach = 7;  // pixels
  const QPointF centre = camera.map(pose.position);
  const Vec2 half = spec.body.bounds().size() * (camera.scale / 2);
  const QColor trim = colour.darker(290);
  painter.save();
  if (spec.reach * camera.scale < kSmallestReach) {
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(withAlpha(colour, 0.22));
    painter.drawEllipse(centre, kSmallestReach + 1, kSmallestReach + 1);
  }
  painter.translate(centre);
  painter.rotate(-pose.yaw * 180 / kPi);
  painter.scale(half.x, half.y);
  QPen outline(trim, half.x > 8 ? 1 : 0.5);
  outline.setCosmetic(true);
  painter.setPen(outline);
  painter.setBrush(colour);
  switch (spec.look) {
    case VehicleLook::Plain:
      drawPlain(painter, trim, spec.body.isCircle());
      break;
    case VehicleLook::Submarine:
      drawSubmarine(painter, trim);
      break;
    case VehicleLook::Boat:
      drawBoat(painter, trim);
      break;
    case VehicleLook::Car:
      drawCar(painter, trim);
      break;
    case VehicleLook::Rover:
      drawRover(painter, trim);
      break;
    case VehicleLook::Truck:
      drawTruck(painter, trim);
      break;
    case VehicleLook::Drone:
      drawDrone(painter, trim);
      break;
  }
  painter.restore();
}

}  // namespace pilotage
