#pragma once

#include <QObject>
#include <QThreadPool>
#include <QUndoStack>
#include <functional>
#include <future>
#include <optional>

#include "widgets/design/stage_view.h"

namespace pilotage {

/// The scenario being designed. Its text is the truth: every edit patches the text, undo restores it, and the views
/// follow the trees that it parses to.
class ScenarioDocument : public QObject {
  Q_OBJECT

 public:
  struct Edit {
    std::string path;
    std::optional<Node> value;  ///< nothing takes the part away
  };

  explicit ScenarioDocument(QObject* parent = nullptr);

  /// Starts again with no history. `file` is where `extend` paths start from, and gives the default name.
  void reset(std::string text, std::string file);
  void moveTo(std::string file);

  const std::string& text() const { return text_; }
  const std::string& file() const { return file_; }
  QUndoStack& history() { return history_; }
  /// While there are any, the trees are those of the last text that parsed, and only typing can change the text.
  const Problems& syntaxErrors() const { return syntaxErrors_; }
  const Node& own() const { return own_; }
  /// With what it extends.
  const Node& whole() const { return whole_; }
  /// The selected stage is compiled on another thread after each change. This waits for it. The next change
  /// destroys the view.
  const StageView& view() const { return view_.get(); }
  /// The one that `viewChanged` announced last, for drawing meanwhile.
  const StageView& lastView() const { return lastView_.get(); }
  bool compiling() const { return announced_ != edition_; }

  /// The stage that edits go into; empty for all stages.
  const std::string& stage() const { return stage_; }
  void selectStage(const std::string& name);
  const std::vector<std::string>& selection() const { return selection_; }
  void select(std::vector<std::string> paths);

  /// Each of these is one step of undo.
  void type(const std::string& text);
  void apply(const QString& what, const std::vector<Edit>& edits);
  /// Changes the file's own tree directly.
  void rewrite(const QString& what, const std::function<Node(const Node& own)>& change);

  /// `own` with an edit made in the selected stage, or for all stages.
  Node edited(Node own, const Edit& edit, const std::string& stage) const;
  /// `own` with a part under another name, for all stages. The stages' overrides of it are dropped.
  Node renamed(Node own, const std::string& path, const std::string& name) const;
  /// Says so through `refused` if a part of the group cannot have this name.
  bool acceptsName(const std::string& group, const std::string& name);
  Node wholeOf(const Node& own) const;
  /// A name that no part of the group has, in any stage or among `taken`.
  std::string freshName(const std::string& group, const std::string& wanted,
                        const std::vector<Edit>& taken = {}) const;

 Q_SIGNALS:
  /// The text, the trees or the selected stage.
  void changed();
  void viewChanged();
  void selectionChanged();
  void refused(const QString& why);

 private:
  class Change;

  void adopt(std::string text, std::optional<Node> parsed = std::nullopt);
  void refreshView();
  void announceView(int edition);

  std::string text_;
  std::string file_;
  Problems syntaxErrors_;
  Node own_ = Node::map({});
  Node inherited_ = Node::map({});
  Node whole_ = Node::map({});
  std::shared_future<StageView> view_;
  std::shared_future<StageView> lastView_;
  std::atomic<int> edition_{0};
  int announced_ = 0;
  ObstacleCache obstacles_;  // the compiler's
  std::string stage_;
  std::vector<std::string> selection_;
  QUndoStack history_;
  QThreadPool compiler_;  // last, so that it ends before what its work uses
};

}  // namespace pilotage
