#include "widgets/design/curriculum_strip.h"

#include <QInputDialog>
#include <QScrollArea>

#include "widgets/design/stage_edits.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"
#include "widgets/world/frame_painter.h"
#include "widgets/world/scenery_painter.h"
#include "world/world.h"

namespace pilotage {
namespace {

const QRect kPicture(7, 26, 54, 42);

QPixmap pictureOf(const std::shared_ptr<const Stage>& stage, double sharpness) {
  QPixmap picture(kPicture.size() * 3 * sharpness);
  picture.fill(Qt::transparent);
  World world;
  try {
    world.reset(stage, episodeSeed(EpisodeUse::Display, 0, 0));
  } catch (const std::runtime_error&) {
    return picture;  // the problems list says why
  }
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  const Camera camera = Camera::fitting(world.state().episode->terrain->bounds(), picture.rect(), 1);
  paintScenery(painter, camera, *world.state().episode);
  paintFrame(painter, camera, ViewFrame::startOf(world.state()));
  return picture;
}

QString ruleText(const StageRule& rule) {
  QStringList parts;
  if (rule.successRate) parts << percent(*rule.successRate);
  if (rule.meanReturn) parts << CurriculumStrip::tr("return %1").arg(shortNumber(*rule.meanReturn));
  if (rule.steps > 0) parts << CurriculumStrip::tr("%1 steps").arg(shortNumber(static_cast<double>(rule.steps)));
  return CurriculumStrip::tr("On at %1").arg(parts.join(", "));
}

}  // namespace

StageButton::StageButton(const QString& title) {
  setText(title);
  setCheckable(true);
  setCursor(Qt::PointingHandCursor);
  setFixedSize(150, 74);
}

void StageButton::describe(QStringList lines, const std::shared_ptr<const Stage>& stage) {
  lines_ = std::move(lines);
  if (std::exchange(stage_, stage) != stage) picture_ = {};
  setToolTip(lines_.join('\n'));
  update();
}

void StageButton::paintEvent(QPaintEvent* /*event*/) {
  if (stage_ && (picture_.isNull() || pictureIsDark_ != theme().dark)) {
    picture_ = pictureOf(stage_, devicePixelRatioF());
    pictureIsDark_ = theme().dark;
  }
  QPainter painter(this);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(isChecked() || hasFocus() ? theme().accent : theme().border);
  painter.setBrush(isChecked() ? theme().tint : theme().panel);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
  painter.drawPixmap(kPicture, picture_);
  int left = 8;
  const auto write = [&](int y, const QString& line) {
    painter.drawText(left, y, painter.fontMetrics().elidedText(line, Qt::ElideRight, width() - left - 4));
  };
  painter.setFont(uiFont(12, QFont::DemiBold));
  painter.setPen(theme().text);
  write(18, text());
  if (stage_) left = kPicture.right() + 6;
  painter.setFont(uiFont(10));
  painter.setPen(theme().muted);
  for (int i = 0; i < lines_.size(); ++i) write(36 + 14 * i, lines_[i]);
}

CurriculumStrip::CurriculumStrip(ScenarioDocument& document, Checker& checker, QWidget* parent)
    : QFrame(parent), document_(document), checker_(checker) {
  setObjectName("panel");
  addStageActions();
  auto* bar = new QHBoxLayout;
  bar->setSpacing(0);
  bar->addWidget(makeLabel(tr("Curriculum"), "heading"), 1);
  for (QAction* action : actions())
    bar->addWidget(makeButton(
        action, action == actions()[0] ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly, "quiet"));
  auto* cards = new QWidget;
  cards->setObjectName("fields");
  cards->setLayout(row_);
  row_->setContentsMargins({});
  row_->setAlignment(Qt::AlignLeft | Qt::AlignTop);
  auto* scroll = new QScrollArea;
  scroll->setObjectName("fields");
  scroll->setWidget(cards);
  scroll->setWidgetResizable(true);
  scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setFixedHeight(86);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 4, 8, 0);
  layout->setSpacing(3);
  layout->addLayout(bar);
  layout->addWidget(scroll);
  connect(&document_, &ScenarioDocument::changed, this, &CurriculumStrip::follow);
  connect(&checker_, &Checker::compiled, this, &CurriculumStrip::follow);
  connect(&checker_, &Checker::scored, this, &CurriculumStrip::follow);
}

void CurriculumStrip::addStageActions() {
  const auto add = [this](const QString& text, const char* picture, const QString& tip,
                          const std::function<void()>& act, auto condition) {
    QAction* action = makeAction(this, text, icon(picture), {}, tip);
    connect(action, &QAction::triggered, this, act);
    conditions_.emplace_back(action, condition);
    addAction(action);
  };
  const auto always = [](ptrdiff_t, ptrdiff_t) { return true; };
  const auto selected = [](ptrdiff_t place, ptrdiff_t) { return place > 0; };
  const auto hasNext = [](ptrdiff_t place, ptrdiff_t count) { return place > 0 && place + 1 < count; };
  add(
      tr("Add Stage"), "new", tr("Add a stage after the selected one"), [this] { addStage(document_, false); },
      always);
  add(
      tr("Duplicate Stage"), "copy", tr("Add a copy of the selected stage"), [this] { addStage(document_, true); },
      selected);
  add(
      tr("Insert Stages Between…"), "blend", tr("Insert stages that lead from this one to the next in even steps"),
      [this] {
        auto* dialog = new QInputDialog(this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setLabelText(tr("Stages to insert before the next one"));
        dialog->setIntRange(1, 20);
        connect(dialog, &QInputDialog::intValueSelected, this,
                [this](int count) { interpolateStages(document_, count); });
        dialog->open();
      },
      hasNext);
  add(
      tr("Move Stage Earlier"), "earlier", tr("Teach this stage earlier"), [this] { moveStage(document_, -1); },
      [](ptrdiff_t place, ptrdiff_t) { return place > 1; });
  add(
      tr("Move Stage Later"), "later", tr("Teach this stage later"), [this] { moveStage(document_, 1); }, hasNext);
  add(
      tr("Rename Stage…"), "rename", tr("Rename this stage"),
      [this] {
        askForText(this, tr("Rename the stage"), QString::fromStdString(document_.stage()),
                   [this](const QString& name) { renameStage(document_, name.toStdString()); });
      },
      selected);
  add(
      tr("Delete Stage"), "delete", tr("Delete this stage"), [this] { deleteStage(document_); }, selected);
  add(
      tr("Score Stages"), "score", tr("Try the planner, and the policy in Train, on each stage"),
      [this] { Q_EMIT scoresWanted(); }, always);
}

QStringList CurriculumStrip::linesOf(const std::string& stage) const {
  const bool alone = names_.size() == 1;
  QStringList lines;
  if (stage.empty())
    lines = alone ? QStringList{tr("The only stage")} : QStringList{tr("Shared by"), tr("every stage")};
  if (!checker_.recipe()) return lines;
  const Scenario& scenario = checker_.recipe()->scenario;
  const auto place = std::ranges::find(scenario.stages, stage, &Stage::name) - scenario.stages.begin();
  if (place < std::ssize(scenario.stages)) {
    const StageSchedule& schedule = scenario.schedules[place];
    lines << (schedule.trained && schedule.promote ? ruleText(*schedule.promote)
              : place == scenario.testStage        ? tr("The test")
              : schedule.trained                   ? tr("To the end")
                                                   : tr("Held out"));
    if (schedule.mix > 0) lines << tr("Mix in %1").arg(percent(schedule.mix));
  }
  if (const auto found = checker_.scores().find(alone ? "main" : stage); found != checker_.scores().end()) {
    const auto text = [](const std::optional<double>& rate) {
      return rate ? percent(std::round(*rate * 100) / 100) : QString("–");
    };
    if (lines.size() > 1) lines = QStringList{lines.join(", ")};
    lines << tr("Planner %1").arg(text(found->second.planner)) << tr("Policy %1").arg(text(found->second.policy));
  }
  return lines;
}

void CurriculumStrip::follow() {
  std::vector<std::string> names = stageNames(document_.whole());
  names.insert(names.begin(), "");
  if (names != names_) {
    names_ = names;
    for (StageButton* card : std::exchange(cards_, {})) {
      card->hide();
      card->deleteLater();
    }
    for (const std::string& name : names_) {
      auto* card = cards_.emplace_back(new StageButton(
          name.empty() ? tr("All stages") : QString("%1  %2").arg(cards_.size()).arg(heading(name))));
      if (name.empty() && names_.size() > 1) card->setFixedWidth(82);
      row_->addWidget(card);
      connect(card, &StageButton::clicked, this, [this, name] {
        const bool showsAStage = document_.selection().empty() ||
                                 document_.selection()[0].starts_with("curriculum.") || name == document_.stage();
        document_.selectStage(name);
        if (showsAStage)
          document_.select(name.empty() ? std::vector<std::string>() : std::vector{"curriculum.stages." + name});
        follow();
      });
    }
  }
  const auto& stages = checker_.recipe() ? checker_.recipe()->scenario.stages : decltype(Scenario::stages)();
  for (size_t i = 0; i < cards_.size(); ++i) {
    const auto stage = std::ranges::find(stages, names_.size() == 1 ? "main" : names_[i], &Stage::name);
    cards_[i]->setChecked(names_[i] == document_.stage());
    cards_[i]->describe(linesOf(names_[i]), stage == stages.end() ? nullptr : *stage);
  }
  for (const auto& [action, condition] : conditions_)
    action->setEnabled(
        condition(std::ranges::find(names_, document_.stage()) - names_.begin(), std::ssize(names_)));
}

}  // namespace pilotage
