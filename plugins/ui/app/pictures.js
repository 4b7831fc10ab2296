// The parts of a result that are pictures. Each is fetched when it is first shown.

const runURI = (runId, artifact) => `ads://runs/${runId}/${artifact}`;
const pictureURI = (runId, folder, file) => runURI(runId, `${folder}/${encodeURIComponent(file)}`);

// figure draws marks on a picture. A mark has words, and may have a box in pixels or a share of the picture.
function figure(uri, caption, marks = []) {
  const canvas = element("div", { className: "canvas" });
  const made = element("figure", {},
    element("figcaption", {}, caption),
    element("div", { className: "window", tabIndex: 0 }, canvas),
    marks.length > 0 && element("ol", {}, marks.map(({ words }) => element("li", { dir: "auto" }, words))));
  readResource(uri).then(async ({ blob }) => {
    const image = element("img", { src: `data:image/png;base64,${blob}`, alt: caption });
    await image.decode();
    const { naturalWidth, naturalHeight } = image;
    Object.assign(made.style, { maxWidth: `${naturalWidth}px`, flexGrow: naturalWidth });
    canvas.append(image, ...marks.flatMap(({ words, box, share }, i) => {
      share ??= box && { x: box.x / naturalWidth, y: box.y / naturalHeight, width: box.width / naturalWidth, height: box.height / naturalHeight };
      if (!share) return [];
      const region = element("div", { className: share.x + share.width > 0.9 ? "region wide" : "region", title: words }, element("b", {}, i + 1));
      Object.assign(region.style, { left: `${share.x * 100}%`, top: `${share.y * 100}%`, width: `${share.width * 100}%`, height: `${share.height * 100}%` });
      return [region];
    }));
  }).catch((error) => canvas.append(element("p", { className: "bad" }, `The picture cannot be shown: ${error.message}`)));
  return made;
}

// tabs shows one group of figures at a time, starting with the first that has something to see.
function tabs(groups) {
  const panel = element("div", { className: "pictures" });
  const buttons = groups.map((group) => element("button", {
    onclick() {
      for (const button of buttons) button.ariaPressed = button === this;
      panel.replaceChildren(...group.drawn ??= group.draw());
    },
  }, group.label));
  buttons[Math.max(0, groups.findIndex((group) => group.notable))].click();
  return [element("div", { className: "tabs" }, buttons), panel];
}

const findingWords = (f) => `${f.severity} · ${f.rubricRow} · ${f.target.description}: ${f.observation}`;

function marksOf(snapshot, findings) {
  return [
    ...findings.filter((f) => f.state === snapshot.state && f.breakpoint === snapshot.breakpoint)
      .map((f) => ({ words: findingWords(f), share: f.target.normalizedBox })),
    ...(snapshot.axe?.violations ?? []).flatMap(({ help, regions }) => (regions ?? []).map(({ selector, box }) => ({ words: `${selector}: ${help}`, box }))),
    ...(snapshot.smallTouchTargets ?? []).map(({ selector, width, height, box }) => ({ words: `${selector} is only ${width} × ${height} px`, box })),
    ...(snapshot.keyboard?.trap ?? []).map(({ selector, box }) => ({ words: `${selector} traps the keyboard`, box })),
    ...[...snapshot.needsReview ?? [], ...snapshot.unchecked ?? []]
      .flatMap(({ message, regions }) => regions.map(({ selector, box }) => ({ words: `${selector}: ${message}`, box }))),
  ];
}

async function screenshotSection({ runId, findings = [] }) {
  const { snapshots = [] } = JSON.parse((await readResource(runURI(runId, "evidence"))).text);
  const groups = [...Map.groupBy(snapshots, (snapshot) => snapshot.state)].map(([state, own]) => {
    const marks = own.map((snapshot) => marksOf(snapshot, findings));
    const count = marks.flat().length;
    return {
      label: count ? `${state} (${count})` : state,
      notable: count > 0,
      draw: () => own.map((s, i) => figure(pictureURI(runId, "screenshots", s.screenshot), `${s.state} at ${s.breakpoint}`, marks[i])),
    };
  });
  return groups.length > 0 && section("Screenshots", tabs(groups));
}

function comparisonSection(c) {
  const groups = c.pairs.map((pair) => ({
    label: `${pair.key}: ${pair.identical ? "same" : `${pair.changedPct}%`}`,
    notable: !pair.identical,
    draw: () => !host.capabilities.serverResources ? [] : [
      figure(pictureURI(c.baselineRunId, "screenshots", pair.baselineScreenshot), "Before"),
      figure(pictureURI(c.candidateRunId, "screenshots", pair.candidateScreenshot), "After"),
      figure(pictureURI(c.candidateRunId, "diffs", pair.diffImage), "Changes, in red"),
    ],
  }));
  return section("Comparison",
    element("p", { className: "quiet" }, `${c.pairsIdentical} of ${c.pairsCompared} screenshots are the same as in ${c.baselineRunId}.`),
    groups.length > 0 && tabs(groups));
}
