// Touch targets, with the exceptions of WCAG 2.2's criteria 2.5.5 and 2.5.8.

const TARGETS = `${CONTROLS}, [role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab], [role=menuitem]`;

const targetsIn = (root) => all(TARGETS, root.ownerDocument ?? root).filter((element) => !root.ownerDocument || within(element, root)).filter((element) =>
  visible(element) && !element.matches(":disabled") && !under(element, "[inert], [aria-hidden=true]") && !forKeyboardOnly(element));

const atLeast = (least) => (element) => {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) >= least;
};

function smallTargets(root, least) {
  const [targets, large] = [targetsIn(root), atLeast(least)];
  const excused = sizeExceptions(targets, least);
  return targets.filter((element) => !large(element) && !excused(element) && !(least <= 24 && spaced(element, targets, large, least)));
}

// sizeExceptions returns a test of whether a target may be smaller, however near its neighbours are.
function sizeExceptions(targets, least) {
  const large = atLeast(least);
  const destination = (element) => element.matches("a[href]") && !/^(#?|javascript:.*)$/.test(attribute(element, "href")) && element.href;
  const reachable = new Set(targets.filter(large).map(destination).filter(Boolean));
  return (element) =>
    element.hasAttribute("data-ads-target-ok") || // its size is essential
    inSentence(element) ||
    reachable.has(destination(element)) ||
    sizedByBrowser(element) ||
    [...element.labels ?? []].some((label) => visible(label) && large(label));
}

// Such as a skip link, which is clipped or off the page until it has the focus.
function forKeyboardOnly(element) {
  const { x, y, width, height } = boxOf(element);
  const style = getComputedStyle(element);
  const clipped = /^rect\((0|1)px, \1px, \1px, \1px\)$/.test(style.clip) || style.clipPath === "inset(50%)";
  return clipped || x + width <= 0 && document.dir !== "rtl" || y + height <= 0;
}

const flows = (element) => ["inline", "contents"].includes(getComputedStyle(element).display);

// A link is in a sentence if its own run of text has words that belong to no control.
function inSentence(element) {
  const inLine = (node) => flows(node) || node.matches("a[href], [role=link]") && getComputedStyle(node).display.startsWith("inline");
  if (!inLine(element) || !element.textContent.trim()) return false;
  const ends = (node) => isElement(node) && (node.localName === "br" || !/^(inline|contents|none)/.test(getComputedStyle(node).display));
  const hasWords = (node) => node.nodeName === "#text" ? /\p{L}/u.test(node.data)
    : isElement(node) && flows(node) && !node.matches(TARGETS) && [...node.childNodes].some(hasWords);
  for (const inline of upwards(element)) {
    if (!inLine(inline)) break;
    for (const side of ["previousSibling", "nextSibling"]) {
      for (let node = inline[side]; node && !ends(node); node = node[side]) {
        if (hasWords(node)) return true;
      }
    }
  }
  return false;
}

function sizedByBrowser(element) {
  const { appearance, width, height } = getComputedStyle(element);
  return element.matches("[type=checkbox], [type=radio]") && appearance !== "none" && width === "13px" && height === "13px";
}

// A circle of the least size, centred on the target, touches no other target and no other such circle.
function spaced(element, targets, large, least) {
  const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  const own = centre(element.getBoundingClientRect());
  return targets.every((other) => {
    if (other === element) return true;
    const box = other.getBoundingClientRect();
    const toBox = Math.hypot(Math.max(box.left - own.x, 0, own.x - box.right), Math.max(box.top - own.y, 0, own.y - box.bottom));
    return toBox >= least / 2 && (large(other) || Math.hypot(centre(box).x - own.x, centre(box).y - own.y) >= least);
  });
}
