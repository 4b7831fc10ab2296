// What the other scripts ask of the DOM. They all run beside the page, as one function.

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const collapse = (text) => text.replace(/\s+/g, " ").trim();

async function until(holds, ms) {
  for (const end = performance.now() + ms; !holds(); await pause(25)) {
    if (performance.now() > end) return false;
  }
  return true;
}

// all is querySelectorAll that also looks inside open shadow roots.
function all(selector, root = document, found = []) {
  for (const element of root.querySelectorAll("*")) {
    if (element.matches(selector)) found.push(element);
    if (element.shadowRoot) all(selector, element.shadowRoot, found);
  }
  return found;
}

// A form's fields hide its properties of the same name, so these go to the prototype.
const parentNode = Object.getOwnPropertyDescriptor(Node.prototype, "parentNode").get;
const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);

// A frame has classes of its own, so instanceof would not know its nodes.
const nodeType = Object.getOwnPropertyDescriptor(Node.prototype, "nodeType").get;
const isElement = (node) => nodeType.call(node) === Node.ELEMENT_NODE;
const viewOf = (node) => (node.ownerDocument ?? node).defaultView;

function* upwards(node) {
  for (; node; node = node.assignedSlot ?? (nodeType.call(node) === Node.DOCUMENT_FRAGMENT_NODE ? node.host : parentNode.call(node))) {
    if (isElement(node)) yield node;
  }
}

const under = (element, selector) => [...upwards(element)].some((above) => above.matches(selector));
const within = (element, container) => [...upwards(element)].includes(container);

function visible(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

// A transparent element can still be tapped, focused and announced, so only some gates ask for this.
const seen = (element) => visible(element) && element.checkVisibility({ opacityProperty: true });

const pinned = (element) => ["fixed", "sticky"].includes(getComputedStyle(element).position);

function inViewport(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < viewOf(element).innerWidth && top < viewOf(element).innerHeight;
}

// focused looks into shadow roots and frames. It returns the frame if it cannot, or if nothing in it has the focus.
function focused() {
  for (let element = document.activeElement; ;) {
    const inner = (element?.shadowRoot ?? element?.contentDocument)?.activeElement;
    if (!inner || inner.localName === "body") return element;
    element = inner;
  }
}

// animated waits up to 5 s for the chosen effects, apart from those that never end.
function animated(chosen) {
  const roots = [document, ...all("*").map((element) => element.shadowRoot).filter(Boolean)];
  const ending = roots.flatMap((root) => root.getAnimations()).filter(({ effect }) => Number.isFinite(effect.getComputedTiming().endTime) && chosen(effect));
  return until(() => ending.every(({ playState }) => playState !== "running"), 5000);
}

function selectorOf(element) {
  const frame = viewOf(element)?.frameElement;
  return frame ? `${selectorOf(frame)} >> ${ownSelector(element)}` : ownSelector(element);
}

function ownSelector(element) {
  const tag = element.localName;
  if (attribute(element, "id")) return `${tag}#${attribute(element, "id")}`.slice(0, 100);
  if (element.classList.length > 0) return `${tag}.${element.classList[0]}`.slice(0, 100);
  const label = attribute(element, "aria-label");
  return label ? `${tag}[aria-label="${label.slice(0, 30)}"]` : tag;
}

// boxOf returns where an element is on the screenshot.
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = viewOf(element)?.frameElement;
  const origin = frame ? { x: boxOf(frame).x + frame.clientLeft, y: boxOf(frame).y + frame.clientTop } : { x: scrollX, y: scrollY };
  return { x: Math.round(x + origin.x), y: Math.round(y + origin.y), width: Math.round(width), height: Math.round(height) };
}

const NATIVE_CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable=true]";
const CONTROLS = `${NATIVE_CONTROLS}, [tabindex]:not([tabindex="-1"])`;
