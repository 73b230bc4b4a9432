#include "widgets/play/experiment_panel.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

#include "widgets/look/controls.h"

namespace pilotage {

ExperimentPanel::ExperimentPanel(Player& player, PlayView& view, QMenu* ghosts, QWidget* parent)
    : QWidget(parent), player_(player) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 10, 8, 6);
  const auto explain = [&](const QString& title, const QString& text) {
    layout->addWidget(makeLabel(title, "heading"));
    QLabel* label = makeLabel(text, "muted");
    label->setWordWrap(true);
    layout->addWidget(label);
  };
  explain(tr("Interfere"), tr("Drag the vehicle, the goal or an obstacle. Double-click to drop a new one. Rewind "
                              "first to try another future."));
  addHandicaps(layout);
  auto* manual = new QCheckBox(tr("Take the controls (arrow keys)"));
  layout->addWidget(manual);
  layout->addSpacing(12);
  explain(tr("Ghosts"), tr("Other policies, baselines or milestones on the same episode."));
  auto* add = new QPushButton(tr("Add a Ghost"));
  auto* clear = new QPushButton(tr("Clear"));
  auto* apart = new QCheckBox(tr("Side by side"));
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(add, 1);
  buttons->addWidget(clear);
  layout->addLayout(buttons);
  layout->addWidget(apart);
  layout->addStretch();

  connect(manual, &QCheckBox::clicked, this, [this, &view](bool taken) {
    player_.setManual(taken);
    view.setFocus();
  });
  connect(&player_, &Player::changed, this, [=, this] {
    manual->setChecked(player_.manual());
    clear->setEnabled(player_.participants().size() > 1);
  });
  connect(add, &QPushButton::clicked, this, [=] { ghosts->popup(add->mapToGlobal(add->rect().bottomLeft())); });
  connect(clear, &QPushButton::clicked, &player_, &Player::clearGhosts);
  connect(apart, &QCheckBox::toggled, &view, &PlayView::setSideBySide);
}

void ExperimentPanel::addHandicaps(QBoxLayout* layout) {
  const std::array texts{tr("Sensor noise: %1% of each span"), tr("Sensor delay: %1 steps"),
                         tr("Action delay: %1 steps")};
  const std::array sliders{new QSlider(Qt::Horizontal), new QSlider(Qt::Horizontal), new QSlider(Qt::Horizontal)};
  for (size_t i = 0; i < sliders.size(); ++i) {
    QSlider* slider = sliders[i];
    QLabel* label = makeLabel(texts[i].arg(0));
    slider->setRange(0, i == 0 ? 30 : 10);
    slider->setFocusPolicy(Qt::NoFocus);
    layout->addWidget(label);
    layout->addWidget(slider);
    connect(slider, &QSlider::valueChanged, this, [=, this, text = texts[i]](int value) {
      label->setText(text.arg(value));
      player_.setHandicap({sliders[0]->value() / 100.0, sliders[1]->value(), sliders[2]->value()});
    });
    connect(&player_, &Player::opened, slider, [slider] { slider->setValue(0); });
  }
}

}  // namespace pilotage
