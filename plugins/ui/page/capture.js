// Gathers the facts of one snapshot. The gates that judge them are in gates.go.

// watchShifts returns a function that gives the largest session of layout shifts so far. No input
// comes before it is called, so hadRecentInput could only mean that the viewport was being set.
function watchShifts() {
  const supported = PerformanceObserver.supportedEntryTypes.includes("layout-shift");
  const shifts = [];
  const observer = new PerformanceObserver((list) => shifts.push(...list.getEntries()));
  if (supported) observer.observe({ type: "layout-shift", buffered: true });
  return () => {
    shifts.push(...observer.takeRecords());
    let [value, largest, sum, first, last] = [0, 0, 0, -Infinity, -Infinity];
    for (const shift of shifts) {
      if (shift.startTime - last > 1000 || shift.startTime - first > 5000) [sum, first] = [0, shift.startTime];
      [sum, last] = [sum + shift.value, shift.startTime];
      [value, largest] = [Math.max(value, sum), Math.max(largest, shift.value)];
    }
    return { supported, value: +value.toFixed(5), entryCount: shifts.length, excludedByRecentInput: 0, largestShift: +largest.toFixed(5) };
  };
}

const ownText = (element) => [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join("");
const boxless = (element) => getComputedStyle(element).display === "contents";

// painter returns the element in whose box this one is drawn.
const painter = (element) => [...upwards(element)].find((above) => !boxless(above));

// innerText has transparent text too, so it cannot tell that a page is blank.
const showsText = () => all("body, body *, :host *").some((element) => ownText(element).trim() && seen(painter(element)));

// appearance returns the text, if any of it shows, and a hash of all that shows.
function appearance() {
  const looks = ["color", "backgroundColor", "backgroundImage", "borderColor", "boxShadow", "opacity", "font", "fill", "stroke", "filter", "textDecorationLine"];
  let hash = 0x811c9dc5;
  let shadowed = "";
  for (const element of all("body, body *, :host *").filter(seen)) {
    const style = getComputedStyle(element);
    const text = ownText(element);
    const traits = [
      element.localName, collapse(text), element.offsetLeft, element.offsetTop, element.offsetWidth, element.offsetHeight,
      element.value, element.checked, element.currentSrc ?? element.src, attribute(element, "d"), attribute(element, "placeholder"),
      getComputedStyle(element, "::before").content, getComputedStyle(element, "::after").content, ...looks.map((name) => style[name]),
    ].join("\n");
    for (let i = 0; i < traits.length; i++) hash = Math.imul(hash ^ traits.charCodeAt(i), 0x01000193);
    if (element.getRootNode() !== document) shadowed += ` ${text}`;
  }
  return { text: showsText() ? collapse(document.body.innerText + shadowed) : "", signature: (hash >>> 0).toString(16).padStart(8, "0") };
}

function facts() {
  const shows = (selector, test = visible) => all(selector).some((element) => test(element) || boxless(element));
  const body = document.body ?? document.documentElement;
  const { fontFamily, color, backgroundColor } = getComputedStyle(body);
  const { text, signature } = appearance();
  return {
    horizontalOverflow: document.documentElement.scrollWidth > innerWidth + 1,
    body: { fontFamily, color, backgroundColor, visible: seen(body) },
    landmarks: {
      main: shows("main:not([role]), [role~=main]", seen), nav: shows("nav, [role~=navigation]"),
      header: shows("header, [role~=banner]"), footer: shows("footer, [role~=contentinfo]"),
    },
    statusRegion: shows("[role~=status], output, [aria-live]:not([aria-live=off]), [aria-busy=true]"),
    alertRegion: shows("[role~=alert], [aria-live=assertive]"),
    renderedTextLength: text.length,
    renderedTextSample: text.slice(0, 2000), // cut to its length once secrets are out of it
    renderSignature: signature,
  };
}

// Nothing scrolls for the screenshot, so the browser would never fetch what is lazy and far down.
async function loadLazy() {
  const lazy = all(":is(img, iframe)[loading=lazy]").filter((element) => !element.complete && element.checkVisibility());
  if (lazy.length === 0) return;
  for (const element of lazy) Object.assign(element, { loading: "eager", decoding: "sync" });
  await painted();
  await browser.idle();
  await painted();
}

function fadesIn(effect) {
  const opacities = effect.getKeyframes().map(({ opacity }) => opacity).filter(Boolean).map(Number);
  return opacities[0] < opacities.at(-1);
}

try {
  if (options.waitFor) document.querySelector(options.waitFor);
} catch {
  return { invalidSelector: true };
}

const shifts = watchShifts();
await browser.idle();
const appeared = !options.waitFor || await until(() => all(options.waitFor).some(seen), 5000);
await pause(options.settleMs);
await animated(fadesIn);
await painted();
const cumulativeLayoutShift = shifts();
await loadLazy();
const snapshot = { waitForError: appeared ? "" : "did not become visible within 5 s", cumulativeLayoutShift, ...facts() };

// A blinking caret would make two pictures of one page differ.
const noCaret = new CSSStyleSheet();
noCaret.replaceSync("input, textarea, [contenteditable] { caret-color: transparent !important }");
document.adoptedStyleSheets.push(noCaret);
const { hash, clipped } = await browser.screenshot();

await loadAxe();
const audit = new Audit();
await audit.add(document);
await noteClickables(audit);

// From here on the page is operated, and must not take that as leave to go elsewhere.
globalThis.navigation?.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
const modals = new Modals(audit);
await modals.tryShowing();
const keyboard = await walkKeyboard(audit);
await modals.tryHidden();

return { ...snapshot, ...audit.facts(), screenshotSha256: hash, screenshotClipped: clipped, modals, keyboard };
