#include "widgets/play/readout_panel.h"

#include <QPainter>

#include "geometry/tiling.h"
#include "policy/encoders/scan_encoder.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr double kLine = 17;
constexpr double kActionNameWidth = 104;

/// Writes one block after another, downwards.
struct Sheet {
  void title(const QString& text, const QString& value = {}) {
    y += 8;
    write(text, value, uiFont(12, QFont::DemiBold), theme().text);
    y += kLine + 2;
  }

  void write(const QString& left, const QString& right, const QFont& font, const QColor& ink) const {
    painter.setFont(font);
    painter.setPen(ink);
    const QRectF line(8, y, width - 16, kLine);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(
                         left, Qt::ElideRight, static_cast<int>(right.isEmpty() ? width : kActionNameWidth)));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, right);
  }

  /// `from` and `to` are shares of the bar's length.
  void bar(const QString& label, const QString& value, double from, double to, const QColor& colour) {
    const QRectF room(12 + kActionNameWidth, y + 5, width - kActionNameWidth - 80, 7);
    write(label, value, uiFont(11), theme().muted);
    painter.fillRect(room, withAlpha(theme().faint, 0.2));
    const auto [low, high] = std::minmax({std::clamp(from, 0.0, 1.0), std::clamp(to, 0.0, 1.0)});
    painter.fillRect(QRectF(room.left() + low * room.width(), room.top(),
                            std::max(2.0, (high - low) * room.width()), room.height()),
                     colour);
    y += kLine;
  }

  QPainter& painter;
  double width;
  double y = 0;
};

/// Ahead is up. Older frames are fainter.
void paintRanges(Sheet& sheet, const BeamFan& fan, std::span<const float> stack, size_t frameSize, size_t first,
                 size_t count) {
  constexpr double kRadius = 78;
  const double behind = std::max(0.1, -std::cos(fan.angle(0))) * kRadius;
  const QPointF centre(sheet.width / 2, sheet.y + kRadius + 2);
  const auto pointAt = [&](size_t group, double range) {
    const double beams = static_cast<double>(fan.beams()) / static_cast<double>(count);
    const double angle = (fan.angle(static_cast<int>(beams * static_cast<double>(group))) +
                          fan.angle(static_cast<int>(beams * (static_cast<double>(group) + 1)) - 1)) /
                         2;
    return centre - QPointF(std::sin(angle), std::cos(angle)) * (range / fan.reach() * kRadius);
  };
  sheet.painter.setPen(QPen(withAlpha(theme().faint, 0.3), 1));
  for (size_t group = 0; group < count && count <= 64; ++group)
    sheet.painter.drawLine(centre, pointAt(group, fan.reach()));
  for (size_t frame = 0; frame < stack.size(); frame += frameSize) {
    QPolygonF contour;
    for (size_t group = 0; group < count; ++group) contour.append(pointAt(group, stack[frame + first + group]));
    if (!fan.fullCircle()) contour.append(centre);
    const double age = static_cast<double>(frame + frameSize) / static_cast<double>(stack.size());
    sheet.painter.setPen(QPen(withAlpha(theme().accent, age * age), 1));
    sheet.painter.setBrush(age == 1 ? QBrush(withAlpha(theme().accent, 0.18)) : QBrush());
    sheet.painter.drawPolygon(contour);
  }
  sheet.y += kRadius + behind + 4;
}

/// The own cell, then its neighbours counter-clockwise from the top.
void paintVisits(Sheet& sheet, std::span<const float> counts) {
  constexpr double kSide = 14;
  const Tiling tiling{counts.size() == 7, kSide};
  const QPointF centre(sheet.width / 2, sheet.y + 2.7 * kSide);
  for (size_t i = 0; i < counts.size(); ++i) {
    const Tiling::Cell cell = i == 0 ? Tiling::Cell{} : tiling.neighbours()[i - 1];
    QPolygonF outline;
    for (const Vec2 corner : tiling.cornersOf(cell)) outline.append(centre - QPointF(corner.y, corner.x));
    sheet.painter.setPen(QPen(theme().border, 1));
    sheet.painter.setBrush(
        withAlpha(theme().series[2], std::min(0.7, 0.2 * std::log1p(std::max(0.0F, counts[i])))));
    sheet.painter.drawPolygon(outline);
    sheet.painter.setPen(theme().text);
    sheet.painter.setFont(uiFont(10));
    sheet.painter.drawText(outline.boundingRect(), Qt::AlignCenter, QString::number(std::round(counts[i])));
  }
  sheet.y += 5.5 * kSide;
}

void paintSenses(Sheet& sheet, const WorldState& state, int agent) {
  const Stage& stage = *state.episode->stage;
  const VehicleSpec& spec = stage.vehicle(agent);
  const auto stack = spec.observer.observation(state.vehicles[agent]);
  const auto newest = stack.last(stage.groupOf(agent).spaces.frameSize());
  sheet.title(ReadoutPanel::tr("What it senses"));
  for (const ObservationBuilder::Input& input : spec.observer.inputs()) {
    size_t first = input.first;
    if (const auto* scan = dynamic_cast<const ScanEncoder*>(input.encoder.get())) {
      paintRanges(sheet, scan->settings().fan, stack, newest.size(), first, scan->segments()[0].size);
      continue;
    }
    for (const Segment& segment : input.encoder->segments()) {
      const auto values = newest.subspan(std::exchange(first, first + segment.size), segment.size);
      if (segment.unit == "steps" && values.size() > 2) {
        paintVisits(sheet, values);
        continue;
      }
      const auto shareOf = [&](double value) { return (value - segment.low) / (segment.high - segment.low); };
      for (const float value : values.first(std::min<size_t>(values.size(), 2))) {
        sheet.bar(heading(segment.name.substr(segment.name.rfind('.') + 1)),
                  shortNumber(std::round(value * 100) / 100) + " " + QString::fromStdString(segment.unit),
                  shareOf(0), shareOf(value), theme().faint);
      }
    }
  }
}

void paintReadoutOfPolicy(Sheet& sheet, const Readout& readout, const Spaces& spaces) {
  if (readout.value) sheet.title(ReadoutPanel::tr("Expected return"), shortNumber(*readout.value));
  const bool values = readout.kind == Readout::Kind::Values;
  sheet.title(values              ? ReadoutPanel::tr("Q-value of each action")
              : spaces.discrete() ? ReadoutPanel::tr("Chance of each action")
                                  : ReadoutPanel::tr("Controls, and their spread"));
  const auto [lowest, highest] = std::ranges::minmax(readout.scores);
  for (size_t i = 0; i < readout.scores.size(); ++i) {
    const double score = readout.scores[i];
    if (spaces.discrete()) {
      sheet.bar(heading(spaces.actions[i].name), values ? QString::number(score, 'f', 3) : percent(score), 0,
                values ? 0.08 + 0.92 * (score - lowest) / std::max(highest - lowest, 1e-9F) : score,
                score == highest ? theme().accent : theme().faint);
      continue;
    }
    const Control& control = spaces.controls[i];
    const double spread = readout.spreads.empty() ? 0 : readout.spreads[i];
    sheet.bar(heading(control.name), QString::number(std::lerp(control.low, control.high, (score + 1) / 2), 'f', 2),
              (score - spread + 1) / 2, (score + spread + 1) / 2, theme().accent);
  }
}

}  // namespace

ReadoutPanel::ReadoutPanel(Player& player, QWidget* parent) : QWidget(parent), player_(player) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&player_, &Player::moved, this, [this] {
    if (!player_.playing() || ++framesSkipped_ % 3 == 0) update();
  });
}

void ReadoutPanel::showAgent(int agent) {
  agent_ = std::max(agent, 0);
  update();
}

void ReadoutPanel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().panel);
  if (player_.participants().empty()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  // After the last step there is nothing to decide, so the last decision stays on show.
  const Recording::Frame& frame =
      player_.lead().frame(std::min(static_cast<int>(player_.time()), player_.lead().length() - 1));
  const int agent = std::min(agent_, static_cast<int>(frame.state.vehicles.size()) - 1);
  Sheet sheet{painter, 1.0 * width()};
  if (agent < std::ssize(frame.readouts) && !frame.readouts[agent].scores.empty())
    paintReadoutOfPolicy(sheet, frame.readouts[agent], frame.state.episode->stage->groupOf(agent).spaces);
  paintSenses(sheet, frame.state, agent);
  if (const int needed = static_cast<int>(sheet.y) + 4; needed != minimumHeight())
    QTimer::singleShot(0, this, [this, needed] { setMinimumHeight(needed); });
}

}  // namespace pilotage
