#include "widgets/play/play_workspace.h"

#include <QFileDialog>
#include <QProgressDialog>
#include <QScrollArea>
#include <QTabWidget>

#include "config/document.h"
#include "config/shipped.h"
#include "drive/baselines.h"
#include "policy/shipped_policies.h"
#include "widgets/background/await.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"
#include "widgets/play/experiment_panel.h"
#include "widgets/play/readout_panel.h"
#include "widgets/play/recorder.h"
#include "widgets/play/timeline.h"
#include "widgets/world/framing.h"
#include "widgets/world/route_panel.h"

namespace pilotage {

PlayWorkspace::PlayWorkspace(const RunModel& runs, const ScenarioDocument& design, QWidget* parent)
    : QWidget(parent),
      runs_(runs),
      design_(design),
      title_(makeLabel({}, "title")),
      subtitle_(makeLabel({}, "muted")) {
  addOwnActions();
  auto* route = new RoutePanel;
  furniture_ = {makeHead(), makeSide(), transport_, new Timeline(player_)};
  auto* panel = new QFrame;
  panel->setObjectName("panel");
  auto* column = new QVBoxLayout(panel);
  column->setContentsMargins(5, 5, 5, 5);
  column->setSpacing(3);
  for (QWidget* widget : std::initializer_list<QWidget*>{view_, route, furniture_[2], furniture_[3]})
    column->addWidget(widget, widget == view_ ? 1 : 0);
  auto* body = new QHBoxLayout;
  body->addWidget(panel, 1);
  body->addWidget(furniture_[1]);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 10, 14, 12);
  layout->setSpacing(8);
  layout->addWidget(furniture_[0]);
  layout->addLayout(body, 1);
  setFocusProxy(view_);

  connect(&player_, &Player::opened, this, &PlayWorkspace::showOpened);
  connect(&player_, &Player::changed, this, &PlayWorkspace::showDifferences);
  connect(&player_, &Player::moved, route, [this, route] { route->present(view_->lead(), !player_.playing()); });
  connect(&player_, &Player::failed, subtitle_, &QLabel::setText);
  connect(transport_, &Transport::outcomeWanted, failures_, &FailurePanel::showNext);
  connect(failures_, &FailurePanel::tracksChanged, view_, &PlayView::showTracks);
  hideEvent(nullptr);
}

PlayWorkspace::~PlayWorkspace() {
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));  // before the player that they refer to
}

void PlayWorkspace::addOwnActions() {
  QAction* follow =
      makeAction(this, tr("Follow"), icon("follow"), Qt::SHIFT | Qt::Key_F, tr("Keep the vehicle in the middle"));
  QAction* fit = makeAction(this, tr("Fit"), icon("fit"), Qt::Key_Home, tr("Show the whole world"));
  QAction* record = makeAction(this, tr("Record…"), icon("save"), Qt::CTRL | Qt::Key_E,
                               tr("Save this episode as a video, a picture or a table"));
  QAction* present = makeAction(this, tr("Present"), icon("play", &Theme::onAccent), Qt::Key_F11,
                                tr("Fill the screen, with episodes on a loop"));
  QAction* leave = makeAction(this, tr("Stop Presenting"), {}, Qt::Key_Escape, tr("Go back to the window"));
  follow->setCheckable(true);
  addActions({follow, fit, record, present, leave});
  connect(follow, &QAction::triggered, view_, &WorldView::follow);
  connect(view_, &WorldView::followingChanged, follow, &QAction::setChecked);
  connect(fit, &QAction::triggered, view_, &WorldView::fit);
  connect(record, &QAction::triggered, this, &PlayWorkspace::askToRecord);
  const auto setPresenting = [this](bool on) {
    for (QWidget* widget : furniture_) widget->setHidden(on);
    view_->setCaption(on ? title_->text() : QString());
    if (on) player_.setPlaying(true);
    Q_EMIT presenting(on);
  };
  connect(present, &QAction::triggered, this, [=, this] { setPresenting(!transport_->isHidden()); });
  connect(leave, &QAction::triggered, this, [=] { setPresenting(false); });
  // The menu bar is hidden while presenting, and its shortcuts with it.
  view_->addActions(transport_->actions());
}

QWidget* PlayWorkspace::makeHead() {
  auto* head = new QWidget;
  auto* row = new QHBoxLayout;
  auto* column = new QVBoxLayout(head);
  column->setContentsMargins({});
  column->addLayout(row);
  column->addWidget(differences_);
  row->addLayout(stackedLabels(title_, subtitle_), 1);
  const auto addMenuButton = [&](const QString& text, const QString& tip, QMenu* menu) {
    QToolButton* button = makeButton(makeAction(head, text + " ▾", {}, {}, tip), Qt::ToolButtonTextOnly);
    connect(button, &QToolButton::clicked, menu,
            [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    row->addWidget(button);
  };
  addMenuButton(tr("Policy"), tr("Choose what drives"),
                makePolicyMenu([this](const std::string& policy, const QString& label) { play(policy, label); }));
  addMenuButton(tr("Scenario"), tr("Let this policy play another scenario"), makeScenarioMenu());
  stages_->setToolTip(tr("The stage to play"));
  stages_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  stages_->setFocusPolicy(Qt::NoFocus);
  row->addWidget(stages_);
  connect(stages_, &QComboBox::activated, this, [this](int index) {
    const Player::Participant& lead = player_.participants()[0];
    attempt([&] {
      player_.open(lead.policy, lead.label, lead.deployment.scenario.resolved,
                   lead.deployment.scenario.stages[index]->name);
    });
  });
  for (QAction* action : actions().first(3)) row->addWidget(makeButton(action));
  row->addWidget(makeButton(actions()[3], Qt::ToolButtonTextBesideIcon, "primary"));
  return head;
}

QWidget* PlayWorkspace::makeSide() {
  auto* readout = new ReadoutPanel(player_);
  auto* scroll = new QScrollArea;
  scroll->setWidget(readout);
  scroll->setWidgetResizable(true);
  connect(agents_, &QComboBox::currentIndexChanged, readout, &ReadoutPanel::showAgent);
  agents_->setFocusPolicy(Qt::NoFocus);
  auto* readoutTab = new QWidget;
  auto* column = new QVBoxLayout(readoutTab);
  column->setContentsMargins(0, 6, 0, 0);
  column->addWidget(agents_);
  column->addWidget(scroll);
  auto* tabs = new QTabWidget;
  tabs->addTab(readoutTab, tr("Readout"));
  QMenu* ghosts = makePolicyMenu([this](const std::string& policy, const QString& label) {
    attempt([&] { player_.addGhost(policy, label); });
  });
  tabs->addTab(new ExperimentPanel(player_, *view_, ghosts), tr("Experiment"));
  tabs->addTab(failures_, tr("Failures"));
  tabs->addTab(teaching_, tr("Teach"));
  connect(teaching_, &TeachingPanel::keysWanted, view_, qOverload<>(&QWidget::setFocus));
  QFrame* side = makePanel({tabs});
  side->setFixedWidth(288);
  return side;
}

QMenu* PlayWorkspace::makePolicyMenu(const std::function<void(const std::string&, const QString&)>& chosen) {
  auto* menu = new QMenu(this);
  connect(menu, &QMenu::aboutToShow, this, [=, this] {
    menu->clear();
    const auto add = [&](QMenu* into, const QString& label, const std::string& policy) {
      into->addAction(label, this, [=] { chosen(policy, label); });
    };
    for (const auto& entry : shippedPolicies())
      add(menu, tr("Shipped %1").arg(QString::fromStdString(entry.first)), entry.first);
    menu->addSeparator();
    if (runs_.folder() && runs_.folder()->holdsRun()) {
      add(menu, tr("The open run's best"), runs_.folder()->bestPolicy());
      QMenu* milestones = menu->addMenu(tr("Its milestones"));
      for (const QFileInfo& file :
           QDir(QString::fromStdString(runs_.folder()->milestones())).entryInfoList({"step-*.safetensors"})) {
        add(milestones, tr("Step %1").arg(shortNumber(file.baseName().section('-', 1, 1).toDouble())),
            file.filePath().toStdString());
      }
    }
    menu->addAction(tr("A policy file…"), this, [=, this] {
      const QString file = QFileDialog::getOpenFileName(
          this, tr("Open a policy"), QString::fromStdString(RunFolder::home()), tr("Policies (*.safetensors)"));
      if (!file.isEmpty())
        chosen(file.toStdString(), QFileInfo(file).dir().dirName() + "/" + QFileInfo(file).baseName());
    });
    menu->addSeparator();
    for (const auto& entry : baselines()) add(menu, heading(entry.first), entry.first);
  });
  return menu;
}

QMenu* PlayWorkspace::makeScenarioMenu() {
  auto* menu = new QMenu(this);
  const auto add = [&](const QString& label, const std::function<Node()>& document) {
    menu->addAction(label, this, [=, this] {
      attempt([&] { player_.open(player_.participants()[0].policy, player_.participants()[0].label, document()); });
    });
  };
  add(tr("The one in Design"), [this] { return design_.whole(); });
  menu->addSeparator();
  for (const auto& entry : shippedScenarios()) {
    if (!entry.first.ends_with("-base"))
      add(QString::fromStdString(entry.first), [name = entry.first] { return loadShipped(name); });
  }
  return menu;
}

void PlayWorkspace::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    showError(this, tr("That cannot be done."), QString::fromUtf8(error.what()));
  }
}

void PlayWorkspace::play(const std::string& policy, const QString& label) {
  const bool stays = baselines().contains(policy) && !player_.participants().empty();
  attempt([&] {
    player_.open(policy, label,
                 stays ? std::optional(player_.participants()[0].deployment.scenario.resolved) : std::nullopt);
  });
  player_.setPlaying(true);
}

void PlayWorkspace::playEpisode(const std::string& policy, const QString& label, const std::string& stage,
                                uint64_t seed) {
  attempt([&] {
    player_.open(policy, label, std::nullopt, stage);
    player_.showEpisode(seed);
  });
  player_.setPlaying(true);
}

void PlayWorkspace::showOpened() {
  const Player::Participant& lead = player_.participants()[0];
  title_->setText(QString::fromStdString(lead.deployment.scenario.title));
  subtitle_->setText(tr("Driven by: %1").arg(lead.label));
  stages_->clear();
  for (const auto& stage : lead.deployment.scenario.stages) stages_->addItem(heading(stage->name));
  stages_->setCurrentText(heading(lead.stage->name));
  agents_->clear();
  for (int agent = 0; agent < lead.stage->agents(); ++agent)
    agents_->addItem(QString("%1 %2").arg(heading(lead.stage->vehicle(agent).name)).arg(agent + 1));
  agents_->setVisible(agents_->count() > 1);
  view_->fit();
  view_->follow(needsFollowing(*lead.stage));
}

void PlayWorkspace::showDifferences() {
  QStringList notices;
  for (const Player::Participant& participant : player_.participants()) {
    const QString whose = &participant == player_.participants().data() ? QString() : participant.label + ": ";
    for (const Problem& difference : participant.differences) notices << whose + sentence(difference);
  }
  differences_->setNotices(notices);
}

void PlayWorkspace::askToRecord() {
  player_.setPlaying(false);
  const QString file = QFileDialog::getSaveFileName(
      this, tr("Record this episode"),
      QString::fromStdString(player_.participants()[0].deployment.scenario.name) + ".mp4",
      tr("Video (*.mp4 *.gif);;Tracks (*.png *.svg *.csv)"));
  if (file.isEmpty()) return;
  QProgressDialog progress(tr("Recording…"), tr("Cancel"), 0, 101, this);
  progress.setWindowModality(Qt::WindowModal);
  progress.setMinimumDuration(0);
  attempt([&] {
    Recording whole = player_.lead();
    whole.extend(awaitInBackground(whole.continuationTo(Recording::kLongest)));
    record(whole, file, [&](double done) {
      progress.setValue(static_cast<int>(100 * done));
      return !progress.wasCanceled();
    });
  });
}

void PlayWorkspace::showEvent(QShowEvent* /*event*/) {
  for (QAction* action : playActions()) action->setVisible(true);
  if (player_.participants().empty() && !shippedPolicies().empty())
    play(shippedPolicies().rbegin()->first, tr("The shipped policy"));
}

void PlayWorkspace::hideEvent(QHideEvent* event) {
  if (event != nullptr && event->spontaneous()) return;
  for (QAction* action : playActions()) action->setVisible(false);
  player_.setPlaying(false);
}

}  // namespace pilotage
