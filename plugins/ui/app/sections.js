// The parts of a result that are words.

const TONES = { complete: "good", satisfied: "good", valid: "good", needs_human: "open", needs_revision: "open" };

const section = (title, ...content) => element("section", {}, element("h2", {}, title), content);
const bullets = (title, items) => items?.length > 0 && section(title, element("ul", {}, items.map((item) => element("li", { dir: "auto" }, item))));
const tiles = (items) => element("ul", { className: "tiles" }, items.map((content) => element("li", {}, content)));
const badge = (word) => word && element("span", { className: `badge ${TONES[word] ?? "bad"}` }, word.replaceAll("_", " "));

function heading(title, result, ...words) {
  const { url, path, scheme } = result.target ?? {};
  return [
    element("header", {}, element("h1", {}, title), words.map(badge)),
    element("p", { className: "quiet" }, [url ?? path ?? scheme, result.runId].filter(Boolean).join(" · ")),
    element("p", { className: "limitation quiet" }, result.limitation),
  ];
}

const PARTLY = "partly";
const UNCOUNTED = "uncounted";

// wasCut reports whether a list of the gates lost items to the budget. One that is empty for that reason did not pass.
const wasCut = ({ hint }, list) => hint?.includes(` gates.${list} `);

// gateRows gives each gate's count of failures, UNCOUNTED if its list was cut, null if it could not run,
// or PARTLY if it found none in what it could check.
function gateRows(result) {
  const g = result.gates;
  const failed = (name, list = g[name]) => wasCut(result, name) ? UNCOUNTED : list?.length ?? 0;
  const states = Object.values(g.stateRendered ?? {}).filter((rendered) => rendered !== true).length;
  if (!("axeAvailable" in g)) { // an adapter's own
    return Object.entries(g).map(([name, value]) => [name, name === "stateRendered" ? states : value === false ? 1 : value === true ? 0 : value])
      .map(([name, value]) => [name, Array.isArray(value) ? failed(name) : value])
      .filter(([, count]) => count === UNCOUNTED || typeof count === "number");
  }
  const unseen = g.clsUnavailableAt?.length > 0;
  const passed = unseen ? null : 0;
  const left = (id) => (wasCut(result, "unchecked") || g.unchecked?.some((item) => item.id === id)) && PARTLY;
  return [
    ["Page errors", failed("pageErrors")],
    ["Accessibility", g.seriousAxeViolations || (g.axeAvailable ? left("frame") || 0 : null)],
    ["Overflow", failed("horizontalOverflowAt") || passed],
    ["Landmarks", failed("landmarkFailures") || passed],
    ["Live regions", failed("liveRegionFailures") || passed],
    ["Distinct states", states],
    ["Layout shift", failed("clsFailures") || passed],
    ["Touch targets", failed("touchTargetsUnder48") || passed],
    ["Keyboard", failed("keyboardTraps") || left("keyboard") || (g.keyboardWalked ? 0 : null)],
    ["Modals", failed("modalInteractions.failures", g.modalInteractions?.failures) || left("modal") || passed],
  ];
}

function gateSection(result) {
  const { gates } = result;
  const outcome = (count) => count === null ? ["open", "Did not run"] : count === PARTLY ? ["open", "Partly checked"]
    : count === UNCOUNTED ? ["bad", "✕ Failed"] : count > 0 ? ["bad", `✕ ${count} failed`] : ["good", "✓ Passed"];
  const rows = gateRows(result).map(([name, count]) => {
    const [className, words] = outcome(count);
    return [element("span", { className: "quiet" }, name), element("b", { className }, words)];
  });
  return [
    rows.length > 0 && section("Gates", tiles(rows)),
    result.truncated && element("p", { className: "quiet" }, "Long lists were cut to fit the reply. The run's files have them whole."),
    bullets("For a person to review", gates.needsReview?.map(reviewWords)), bullets("Not checked", gates.unchecked?.map(reviewWords)),
    bullets("Kept from the page, which may look different with them", gates.blockedOrigins),
  ];
}

const reviewWords = ({ id, message, selectors = [], at = [] }) =>
  [message, element("div", { className: "quiet" }, [id, selectors.join(", "), at.join(", ")].filter(Boolean).join(" · "))];

const scoreSection = (scores) => scores && section("Scores", tiles(Object.entries(scores).map(([name, value]) => [
  element("span", { className: "quiet", dir: "auto" }, name), element("b", {}, `${value} of 10`), element("meter", { value: value / 10, ariaLabel: name }),
])));

function decisionCard({ id, decision, rule, sourceConstraint, artifact, evidence }) {
  const row = (term, ...detail) => [element("dt", {}, term), element("dd", { dir: "auto" }, detail)];
  return element("article", {},
    element("h3", { dir: "auto" }, decision),
    element("dl", {},
      row(`Rule, in ${rule.path}`, element("q", {}, rule.excerpt)),
      row(`Constraint, in ${sourceConstraint.path}`, element("q", {}, sourceConstraint.excerpt)),
      row("Made in", [artifact.path, artifact.location].filter(Boolean).join(", ")),
      row("Evidence", evidence.map((uri) => uri.split("/").at(-1)).join(", ")),
      row("Id", id)));
}
