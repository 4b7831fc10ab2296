// Tells whether focus can be seen, by how an element and its neighbours are styled with it and without.

const DROPPED = { problem: "A script takes the focus away as soon as it arrives" };
const CUES = [
  "boxShadow", "backgroundColor", "backgroundImage", "color", "textDecorationLine", "textDecorationThickness", "textShadow",
  "fontWeight", "fontSize", "opacity", "transform", "scale", "filter", "fill", "stroke", "content",
];

const isClear = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

function groundOf(element) {
  const colours = [...upwards(element)].slice(1).map((above) => getComputedStyle(above).backgroundColor);
  return colours.find((colour) => !isClear(colour)) ?? "rgb(255, 255, 255)";
}

function cuesOf(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (pseudo && style.content === "none") return "";
  const line = (name) => style[`${name}Style`] === "none" || parseFloat(style[`${name}Width`]) === 0 || isClear(style[`${name}Color`]) ? ""
    : style[`${name}Style`] + style[`${name}Width`] + style[`${name}Color`];
  const outlined = style.outlineStyle === "auto" || style.outlineColor !== groundOf(element) || parseFloat(style.outlineOffset) < 0;
  return [outlined ? line("outline") : "", ...["Top", "Right", "Bottom", "Left"].map((side) => line(`border${side}`)), ...CUES.map((name) => style[name])].join();
}

const drawn = (element) => seen(element) && !forKeyboardOnly(element) && Math.min(boxOf(element).width, boxOf(element).height) > 1;

function finishTransitions(element) {
  for (const animation of element.getRootNode().getAnimations?.() ?? []) {
    if (animation.transitionProperty) animation.finish();
  }
}

// looksOf covers the places where a page may show an element's focus.
function looksOf(element) {
  finishTransitions(element);
  const near = [
    ...[...upwards(element)].slice(0, 4), element.previousElementSibling, element.nextElementSibling,
    ...element.labels ?? [], ...all("*", element.shadowRoot ?? element).slice(0, 10),
  ];
  return near.filter((other) => other && drawn(other)).map((other) => cuesOf(other) + cuesOf(other, "::before") + cuesOf(other, "::after")).join("\n");
}

// covered reports whether something that stays put as the page scrolls lies over all of an element.
function covered(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [[left + 1, top + 1], [right - 1, bottom - 1], [(left + right) / 2, (top + bottom) / 2]].every(([x, y]) => {
    const hit = element.getRootNode().elementFromPoint(x, y);
    return hit && !within(hit, element) && [...upwards(hit)].some((above) => pinned(above) && !within(element, above));
  });
}

// focusedLook is taken while an element has the focus.
function focusedLook(element) {
  finishTransitions(element);
  if (!inViewport(element)) element.scrollIntoView({ block: "center", behavior: "instant" }); // the page may scroll smoothly
  const shows = drawn(element) && inViewport(element);
  if (shows && covered(element)) return { problem: "Fixed or sticky content covers it while it has the focus" };
  const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(element);
  if (shows && outlineStyle === "auto" && parseFloat(outlineWidth) > 0 && !isClear(outlineColor)) return {}; // the browser's own ring
  if (drawn(element) && !shows) return { problem: "It is out of sight while it has the focus" };
  return { shows, looks: looksOf(element) };
}

// focusProblem is asked once the focus has gone.
function focusProblem(element, { problem, shows, looks }) {
  if (problem || looks === undefined || !element.isConnected || looks !== looksOf(element)) return problem;
  if (!shows) return "It is out of sight while it has the focus";
  return element.matches(":read-write") ? "Only the caret shows that it has the focus" : "Nothing shows that it has the focus";
}
