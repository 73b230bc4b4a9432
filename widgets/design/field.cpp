#include "widgets/design/field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QWheelEvent>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"
#include "widgets/design/formula_edit.h"
#include "widgets/design/part_edits.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr int kLabelWidth = 118;
constexpr int kLongestShown = 4000;  // characters; longer lists are edited on the canvas

/// Scrolling the inspector must not change the values that pass under the mouse.
class StillComboBox : public QComboBox {
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString helpOf(const Declaration& declared) {
  QString help = QString::fromStdString(declared.help).remove('`');
  if (declared.bounds && declared.bounds->min > -1e9)
    help += Field::tr(" From %1 to %2.").arg(declared.bounds->min).arg(declared.bounds->max);
  if (!declared.fallback.text().empty())
    help += Field::tr(" Default: %1.").arg(QString::fromStdString(declared.fallback.text()));
  return Qt::convertFromPlainText(help + "\n" + QString::fromStdString(declared.path), Qt::WhiteSpaceNormal);
}

}  // namespace

Field::Field(ScenarioDocument& document, Declaration declared, bool removable, QWidget* parent)
    : QWidget(parent),
      document_(document),
      declared_(std::move(declared)),
      label_(makeLabel({})),
      fault_(makeLabel({}, "fault")),
      editor_(makeEditor()) {
  const std::string key = lastKey(declared_.path);
  label_->setText(label_->fontMetrics().elidedText(
      heading(key.ends_with("_deg") ? key.substr(0, key.size() - 4) : key), Qt::ElideRight, kLabelWidth));
  label_->setFixedWidth(kLabelWidth);
  fault_->setWordWrap(true);
  editor_->setAccessibleName(QString::fromStdString(declared_.path));
  editor_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setToolTip(helpOf(declared_));
  auto* layout = new QVBoxLayout(this);
  auto* row = new QHBoxLayout;
  row_ = row;
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(row);
  row->setSpacing(3);
  // A formula needs the whole width, so it goes under its label.
  const bool formula = declared_.kind == "formula";
  row->addWidget(label_);
  formula ? row->addStretch() : row->addWidget(editor_, 1);
  if (formula) layout->addWidget(editor_);
  layout->addWidget(fault_);
  if (!declared_.unit.empty()) row->addWidget(makeLabel(QString::fromStdString(declared_.unit), "muted"));
  revert_ = addButton("revert", tr("Revert to the value of all stages"),
                      [this] { revertOverride(document_, declared_.path); });
  lift_ = addButton("lift", tr("Lift to all stages"), [this] { liftOverride(document_, declared_.path); });
  if (declared_.kind.ends_with("range"))
    addButton("range", tr("Switch between one value and a range drawn for each episode"),
              [this] { toggleRange(); });
  if (removable) {
    addButton("rename", tr("Rename"), [this] {
      askForText(window(), tr("Rename"), QString::fromStdString(lastKey(declared_.path)),
                 [&document = document_, path = declared_.path](const QString& name) {
                   renamePart(document, path, name.toStdString());
                 });
    });
    addButton("delete", tr("Delete"), [this] { document_.apply(tr("Delete"), {{declared_.path, std::nullopt}}); });
  }
  refresh();
}

QToolButton* Field::addButton(const char* picture, const QString& tip, const std::function<void()>& action) {
  QAction* trigger = makeAction(this, tip, icon(picture), {}, tip);
  connect(trigger, &QAction::triggered, this, action);
  QToolButton* button = makeButton(trigger, Qt::ToolButtonIconOnly, "quiet");
  button->setIconSize({14, 14});
  button->setFocusPolicy(Qt::NoFocus);
  row_->addWidget(button);
  return button;
}

QWidget* Field::makeEditor() {
  if (declared_.kind == "flag") {
    auto* box = new QCheckBox;
    connect(box, &QCheckBox::clicked, this, [this](bool checked) { commit(checked ? "true" : "false"); });
    return box;
  }
  if (declared_.kind == "choice") {
    auto* box = new StillComboBox;
    for (const std::string& choice : declared_.choices) box->addItem(QString::fromStdString(choice));
    connect(box, &QComboBox::textActivated, this, &Field::commit);
    return box;
  }
  const auto signals = [this]() -> const SignalTable& { return document_.lastView().signals; };
  auto* formula = declared_.kind == "formula" ? new FormulaEdit(signals) : nullptr;
  QLineEdit* line = formula != nullptr ? formula : new QLineEdit;
  if (formula != nullptr)
    connect(formula, &QLineEdit::textEdited, this, [formula, this] { showFault(formula->fault()); });
  if (declared_.fallback.isNone()) line->setPlaceholderText(tr("none"));
  connect(line, &QLineEdit::editingFinished, this, [line, this] { commit(line->text().trimmed()); });
  return line;
}

void Field::commit(const QString& text) {
  if (std::exchange(shown_, text) == text) return;
  const std::string& path = declared_.path;
  const bool plain = declared_.kind == "text" || declared_.kind == "formula";
  const bool list = declared_.kind == "pair" || declared_.kind.ends_with("s");
  try {
    if (text.isEmpty() && !declared_.fallback.isNone()) {
      clearValue(document_, path);
    } else if (lastKey(path) == "type") {
      changeType(document_, parentPath(path), text.toStdString());
    } else {
      const std::string typed = (text.isEmpty()                  ? "none"
                                 : list && !text.startsWith('[') ? "[" + text + "]"
                                                                 : text)
                                    .toStdString();
      document_.apply(tr("Change %1").arg(label_->text()),
                      {{path, plain ? Node::scalar(typed) : parseTyped({"", typed})}});
    }
    refresh();
  } catch (const ScenarioError&) {
    showFault(tr("The brackets or quotes do not match."));
  }
}

void Field::toggleRange() {
  try {
    const Range now = parseRange(Node::scalar(shown_.toStdString()), {}, false);
    const double unit = declared_.kind.starts_with("whole") ? 1 : 1000;
    const double middle = (now.low + now.high) / 2;
    const double spread = now.fixed() ? std::max(std::abs(middle) / 5, middle == 0 || unit == 1 ? 1.0 : 0.0) : 0;
    const auto limited = [&](double value) {
      return std::clamp(std::round(value * unit) / unit, declared_.bounds->min, declared_.bounds->max);
    };
    commit(QString::fromStdString(toNode(Range{limited(middle - spread), limited(middle + spread)}).text()));
  } catch (const BadValue&) {
    showFault(tr("Type a number first, or a range such as 2..5."));
  }
}

void Field::showFault(const QString& fault) {
  fault_->setText(fault);
  fault_->setVisible(!fault.isEmpty());
}

void Field::refresh() {
  const StageView& view = document_.view();
  const Node* value = view.resolved.findPath(declared_.path);
  const bool absent = value == nullptr || (value->isNone() && declared_.fallback.isNone());
  shown_ =
      absent ? QString() : QString::fromStdString(value->isScalar() ? value->text() : emitInline(*value, false));
  if (auto* flag = qobject_cast<QCheckBox*>(editor_))
    flag->setChecked(QStringList{"true", "yes", "on"}.contains(shown_.toLower()));
  if (auto* box = qobject_cast<QComboBox*>(editor_)) box->setCurrentIndex(box->findText(shown_));
  if (auto* line = qobject_cast<QLineEdit*>(editor_); line != nullptr && line->text() != shown_) {
    line->setReadOnly(shown_.size() > kLongestShown);
    if (line->isReadOnly()) shown_ = tr("Edit these on the canvas");
    line->setText(shown_);
    line->setCursorPosition(0);
  }
  const auto problem = std::ranges::find(view.problems, declared_.path, &Problem::path);
  showFault(problem == view.problems.end() ? QString() : QString::fromStdString(problem->message));
  const bool overridden = isOverridden(document_, declared_.path);
  restyle(label_, overridden ? "overridden" : "");
  revert_->setVisible(overridden);
  lift_->setVisible(overridden);
}

}  // namespace pilotage
