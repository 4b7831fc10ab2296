// Audits the page, its frames, and each modal that the screenshot does not show.

const MAX_LISTED = 100;
const MAX_REGIONS = 10;
const MAX_FRAMES = 20;
const FRAMES = "iframe, frame, object, embed";
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
// These ask something of a page as a whole, which a frame's document need not have.
const PAGE_RULES = ["bypass", "document-title", "html-has-lang", "meta-viewport"];

async function loadAxe() {
  globalThis.module = { exports: {} }; // axe keeps its source, which frames need, only as a module
  await browser.load("axe-core/axe.min.js");
}

async function runAxe(root) {
  const view = viewOf(root);
  try {
    if (view !== window) view.eval(axe.source); // in our world, where the page's policy does not forbid it
    const { violations, incomplete } = await view.axe.run(root, {
      runOnly: WCAG, rules: Object.fromEntries(PAGE_RULES.map((id) => [id, { enabled: view === window }])),
      resultTypes: ["violations", "incomplete"], iframes: false, preload: false, elementRef: true, selectors: false,
    });
    const crashed = incomplete.find((rule) => rule.error);
    return crashed ? { error: `${crashed.id}: ${crashed.error.message}` } : { violations, incomplete };
  } catch (error) {
    return { error: String(error) };
  }
}

// whyClosed says why a frame cannot be audited, if it cannot.
function whyClosed(frame) {
  if (!frame.contentDocument) return "it is of another origin, or did not load";
  if (!/html/.test(frame.contentDocument.contentType)) return "it holds no HTML";
  if (frame.hasAttribute("sandbox") && !frame.sandbox?.contains("allow-scripts")) return "its sandbox lets no script run";
  return "";
}

// Notes gathers elements under what is said of them.
class Notes {
  #notes = new Map();

  add(id, message, region, key = message) {
    const note = this.#notes.get(id + key) ?? { id, message, count: 0, regions: [] };
    if (region && note.count++ < MAX_REGIONS) note.regions.push(region);
    this.#notes.set(id + key, note);
  }

  toJSON() {
    return [...this.#notes.values()];
  }
}

// regionOf names an element. Only what the screenshot shows has a box.
const regionOf = (element, shown = true) => ({ selector: selectorOf(element), box: shown ? boxOf(element) : undefined });

class Audit {
  review = new Notes(); // for a person to decide
  unchecked = new Notes();
  #rules = new Map();
  #small = new Map();
  #frames = 0;
  #error;

  // add examines the document or a modal.
  async add(root) {
    const shown = root === document;
    for (const element of smallTargets(root, options.touchTarget)) {
      const { width, height } = boxOf(element);
      this.#small.set(element, { ...regionOf(element, shown), width, height });
    }
    const error = await this.#runAxe(root, shown);
    this.#error ??= error;
    await this.#addFrames(root, shown);
  }

  async #addFrames(root, shown) {
    for (const frame of all(FRAMES, root).filter(visible)) {
      const reason = whyClosed(frame) || ++this.#frames > MAX_FRAMES && `only ${MAX_FRAMES} frames are` ||
        await Promise.race([this.#runAxe(frame.contentDocument, shown), pause(options.stepMs).then(() => "it took too long")]);
      if (reason) this.unchecked.add("frame", `A frame was not audited: ${reason}`, regionOf(frame, shown));
      else if (frame.contentDocument) await this.#addFrames(frame.contentDocument, shown);
    }
  }

  // runAxe returns the error, if there is one.
  async #runAxe(root, shown) {
    const { violations = [], incomplete = [], error } = await runAxe(root);
    for (const { id, impact, help, nodes } of violations) {
      const excused = id === "target-size" ? sizeExceptions(targetsIn(root), 24) : () => false; // axe knows only some
      const failing = nodes.filter(({ element }) => !element || !excused(element));
      if (failing.length === 0) continue;
      const rule = this.#rules.get(id) ?? { id, impact, help, nodes: 0, regions: [] };
      rule.nodes += failing.length;
      rule.regions.push(...failing.filter((node) => node.element).slice(0, MAX_REGIONS).map(({ element }) => regionOf(element, shown)));
      this.#rules.set(id, rule);
    }
    for (const { id, help, nodes } of incomplete) {
      for (const node of nodes) {
        const [check] = [...node.any, ...node.all, ...node.none];
        const message = `axe could not decide: ${help}. ${check?.message ?? ""}`;
        this.review.add(id, message, node.element && regionOf(node.element, shown), check?.data?.messageKey ?? "");
      }
    }
    return error;
  }

  facts() {
    const violations = [...this.#rules.values()];
    const seriousOrCritical = violations.filter(({ impact }) => impact === "serious" || impact === "critical").length;
    return {
      smallTouchTargets: [...this.#small.values()].slice(0, MAX_LISTED),
      smallTouchTargetCount: this.#small.size,
      axe: this.#error ? { error: this.#error } : { violations, violationCount: violations.length, seriousOrCritical },
      needsReview: this.review,
      unchecked: this.unchecked,
    };
  }
}
