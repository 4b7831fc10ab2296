// Shows the result of ads_render, ads_evaluate or ads_trace.

const view = document.getElementById("view");
const CRITERIA = [["Design Quality", 35], ["Originality", 30], ["Craft", 20], ["Functionality", 15]].map(([name, weight]) => ({ name, weight }));

const problem = (error) => element("p", { className: "bad", role: "alert" }, error.message);

// later holds the place of a part that needs the server's resources.
function later(fetch, otherwise) {
  if (!host.capabilities.serverResources) return [otherwise, element("p", { className: "quiet" }, "This client does not let the page read the run's files.")];
  const place = element("div", { ariaBusy: "true" });
  fetch().catch((error) => [otherwise, problem(error)]).then((content) => place.replaceWith(element("div", {}, content)));
  return place;
}

function action(label, act) {
  return element("p", {}, element("button", {
    async onclick() {
      this.disabled = true;
      try {
        this.textContent = await act();
      } catch (error) {
        this.disabled = false;
        this.parentNode.after(problem(error));
      }
    },
  }, label));
}

const evaluateAction = ({ runId }) => host.capabilities.serverTools && action("Evaluate this run", async () => {
  const rubric = { task: "Review the rendered interface.", criteria: CRITERIA };
  show(unwrap(await request("tools/call", { name: "ads_evaluate", arguments: { runId, rubric } })));
});

const revisionSection = ({ runId, nextRevisionPrompt }) => nextRevisionPrompt && section("Next revision",
  element("blockquote", { dir: "auto" }, nextRevisionPrompt),
  host.capabilities.updateModelContext && action("Give this to the model", async () => {
    await request("ui/update-model-context", { content: [{ type: "text", text: nextRevisionPrompt }], structuredContent: { runId, nextRevisionPrompt } });
    return "The model will see it with your next message";
  }));

const renderView = (result) => [
  heading("Render", result, result.status), bullets("Blockers", result.blockers), gateSection(result),
  later(() => screenshotSection(result)), evaluateAction(result),
];

const evaluationView = (result) => [
  heading("Evaluation", result, result.status, result.verdict), bullets("Blockers", result.blockers),
  scoreSection(result.scores), revisionSection(result), gateSection(result),
  later(() => screenshotSection(result), bullets("Findings", result.findings.map(findingWords))),
  result.comparison && comparisonSection(result.comparison),
];

function traceView(result, input) {
  const decisions = (trace) => section("Decisions", element("p", { dir: "auto" }, trace.context), trace.decisions.map(decisionCard));
  return [
    heading("Trace", result, result.valid ? "valid" : "not valid"), bullets("Errors", result.errors),
    Array.isArray(input?.decisions) ? decisions(input) : later(async () => decisions(JSON.parse((await readResource(result.artifacts.trace)).text))),
  ];
}

function show(result, input) {
  const draw = "valid" in result ? traceView : "verdict" in result ? evaluationView : renderView;
  view.replaceChildren(element("div", {}, draw(result, input)));
}

connect("ads-evidence-review-app", show, (error) => view.replaceChildren(problem(error)));
